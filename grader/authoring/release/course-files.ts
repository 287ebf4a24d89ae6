import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Exercise, Rubric } from '../../course/exercise.ts';
import { rubricFileOf } from '../../course/load.ts';
import { essenceOf, rightAnswersOf } from '../../course/starters.ts';
import { languageOf, submissionFrom } from '../../course/submission.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import { UsageError } from '../../model/errors.ts';
import { type Files, filesAt, under } from './files.ts';

/** What belongs in rubrics/, should an author have left it beside the spec, and an editor's backup of anything. */
const PRIVATE = /(^|\/)(solution|rubric|correct\/|wrong\/)|(~|#|\.bak|\.orig)$/i;

function handedOut({ folder }: Exercise): Files {
  return Object.fromEntries(Object.entries(filesAt(folder, '')).filter(([path]) => !PRIVATE.test(path)));
}

/** An author who tries an exercise may leave an answer in it, and seldom in the very words of the rubric's. */
export async function refuseRightAnswers(exercise: Exercise): Promise<void> {
  const rightAnswers = rightAnswersOf(exercise);
  for (const [path, content] of Object.entries(handedOut(exercise)).filter(([name]) => languageOf(name))) {
    const submission = submissionFrom(path, content);
    const right =
      rightAnswers.has(essenceOf(submission)) ||
      (await gradeExercise(exercise, submission, { stopAtFirstFailure: true })).status === 'passed';
    if (!right) continue;
    throw new UsageError(
      `${join(exercise.folder, path)} holds a right answer. Put the starter back, then release again.`,
    );
  }
}

/** The exercise as students get it. Its rubric is written afresh from points and hints, so that nothing else can slip in. */
export function publicExercise(exercise: Exercise): Files {
  const rubric = exercise.rubric && { 'rubric.yaml': publicRubric(exercise.rubric) };
  return under(`exercises/${exercise.id}`, { ...handedOut(exercise), ...rubric });
}

/** For a platform that keeps its grader from the students: the whole rubric too, but still no answer. */
export function privateExercise(exercise: Exercise): Files {
  return {
    ...publicExercise(exercise),
    ...(exercise.rubric && filesAt(rubricFileOf(exercise), `rubrics/${exercise.id}/rubric.yaml`)),
  };
}

function publicRubric({ checks, hints }: Rubric): string {
  return stringify({
    version: 1,
    ...(Object.keys(checks).length > 0 && { checks }),
    ...(hints.length > 0 && { hints }),
  });
}
