import { join } from 'node:path';
import { count } from '../checks/show.ts';
import { sortFeedback, zipFeedback } from '../gradebook/feedback.ts';
import { studentReport } from '../gradebook/grade/class-report.ts';
import type { Entrant } from '../gradebook/read-class.ts';
import type { ExerciseReport } from '../grading/report.ts';
import { withStudentReplays } from '../grading/student-commands.ts';
import { studentPage } from '../report/html/student-page.ts';
import { oneLine } from '../report/printable.ts';
import { writeWhole } from './output.ts';

/** Gives what to tell the instructor. */
export async function writeFeedback(
  folder: string,
  grades: ReadonlyMap<Entrant, readonly ExerciseReport[]>,
  options: Parameters<typeof studentReport>[2],
): Promise<string> {
  const graded = [...grades].map(([student, own]) => {
    const exercises = own.map(withStudentReplays);
    const { final: _, ...plain } = studentReport(
      { ...student, overrides: new Map(), deadline: undefined },
      exercises,
      options,
    );
    return { student, report: studentReport(student, exercises, options), plain };
  });
  const { pages, forLms, unreached, isMoodle } = sortFeedback(graded);
  for (const [file, report] of pages) writeWhole(join(folder, file), studentPage(report));
  const zip = join(folder, 'feedback.zip');
  if (forLms.size > 0) writeWhole(zip, await zipFeedback(forLms, studentPage));
  const button = isMoodle ? 'Upload multiple feedback files in a zip' : 'Re-Upload Submissions';
  const lines = [
    `Wrote ${count(pages.size, 'page')} of feedback to ${folder}.`,
    ...(forLms.size > 0 ? [`In the assignment, give ${zip} to "${button}".`] : []),
    ...(unreached.length > 0
      ? [`The zip cannot reach these, who sent no file of their own: ${unreached.join(', ')}.`]
      : []),
  ];
  return `\n${lines.map(oneLine).join('\n')}\n`;
}
