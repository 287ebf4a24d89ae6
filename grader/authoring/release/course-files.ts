import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { essenceOf, rightAnswersOf } from '../../course/class/starters.ts';
import type { Exercise, Rubric } from '../../course/exercise.ts';
import { namesIn } from '../../course/files.ts';
import { languageOf, submissionFrom } from '../../course/submission.ts';
import { UsageError } from '../../model/errors.ts';
import { type Files, filesAt, under } from './files.ts';

/** What belongs in rubrics/, should an author have left it beside the spec. */
const PRIVATE = /(^|\/)(solution\b|rubric\.|correct\/|wrong\/)/i;

/** The exercise as students get it. Its rubric is written afresh from points and hints, so that nothing else can slip in. */
export function publicExercise(exercise: Exercise): Files {
  const files = Object.entries(filesAt(exercise.folder, '')).filter(([path]) => !PRIVATE.test(path));
  const rightAnswers = rightAnswersOf(exercise);
  for (const [path, content] of files) {
    if (!languageOf(path) || !rightAnswers.has(essenceOf(submissionFrom(path, content)))) continue;
    throw new UsageError(
      `${join(exercise.folder, path)} holds a right answer. Put the starter back, then release again.`,
    );
  }
  const rubric = exercise.rubric && { 'rubric.yaml': publicRubric(exercise.rubric) };
  return under(`exercises/${exercise.id}`, { ...Object.fromEntries(files), ...rubric });
}

/** For a platform that keeps its grader from the students: the whole rubric too, but still no answer. */
export function privateExercise(exercise: Exercise): Files {
  const rubric = namesIn(exercise.rubricFolder).find((name) => /^rubric\.(ya?ml|json)(\.txt)?$/i.test(name));
  return {
    ...publicExercise(exercise),
    ...(rubric && { [`rubrics/${exercise.id}/rubric.yaml`]: readFileSync(join(exercise.rubricFolder, rubric)) }),
  };
}

function publicRubric({ checks, hints }: Rubric): string {
  return stringify({
    version: 1,
    ...(Object.keys(checks).length > 0 && { checks }),
    ...(hints.length > 0 && { hints }),
  });
}
