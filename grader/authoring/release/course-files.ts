// A course's files as they stand in a release. A rubric and course.yaml are written afresh, so that nothing can slip in.
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import type { Course } from '../../course/course.ts';
import { csvFilesOf } from '../../course/csv-scenario.ts';
import type { Rubric } from '../../course/exercise.ts';
import { rubricFileOf } from '../../course/load.ts';
import { formatDuration } from '../../model/time.ts';
import { type Files, filesAt, merge, under } from './files.ts';
import type { Handout } from './handout.ts';
import { withStudentCommands } from './student-text.ts';

export function publicExercise({ exercise: { id, rubric }, files }: Handout): Files {
  return under(`exercises/${id}`, { ...files, ...(rubric && { 'rubric.yaml': publicRubric(rubric) }) });
}

/** For a platform that keeps its grader from the students: the whole rubric too, but still no answer. */
export function privateExercise(handout: Handout): Files {
  const { exercise } = handout;
  if (!exercise.rubric) return publicExercise(handout);
  const file = rubricFileOf(exercise);
  const rows = csvFilesOf(exercise.rubric.hidden).map((path) => filesAt(join(dirname(file), path), path));
  return {
    ...publicExercise(handout),
    ...under(`rubrics/${exercise.id}`, merge([filesAt(file, 'rubric.yaml'), ...rows])),
  };
}

function publicRubric({ checks, hints }: Rubric): string {
  return stringify({
    version: 1,
    ...(Object.keys(checks).length > 0 && { checks }),
    ...(hints.length > 0 && { hints: hints.map(withStudentCommands) }),
  });
}

/** As much of course.yaml as concerns these exercises. */
export function publicCourse({ file, timeZone, assignments }: Course, ids: readonly string[]): Files {
  if (file === undefined) return {};
  const entries = assignments.map(({ name, title, exercises, due, late }) => {
    const policy = late && {
      perDay: `${late.percentPerDay}%`,
      grace: formatDuration(late.grace),
      until: late.until === undefined ? undefined : formatDuration(late.until),
    };
    const time = due === undefined ? undefined : new Date(due).toISOString();
    return [name, { title, exercises: exercises.filter((id) => ids.includes(id)), due: time, late: policy }] as const;
  });
  // An object would put names that are numbers in their numeric order.
  const released = new Map(entries.filter(([, { exercises }]) => exercises.length > 0));
  return { 'course.yaml': stringify({ version: 1, timeZone, assignments: released }) };
}
