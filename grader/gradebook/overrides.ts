import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Student } from './find-class.ts';
import { exerciseNamed } from './names.ts';
import { ID_HEADERS, LOGIN_HEADERS } from './roster.ts';
import { cellNumber, cellText, findColumn, type Sheet } from './sheet.ts';

/** A score that the instructor set. */
export interface Override {
  readonly student: Student;
  readonly exercise: string;
  readonly score: number;
  /** For the student. May be empty. */
  readonly comment: string;
}

/** `maxScores` holds the exercises being graded. A row for another of `courseIds`, or with no score, is skipped. */
export function readOverrides(
  sheet: Sheet,
  students: readonly Student[],
  maxScores: ReadonlyMap<string, number>,
  courseIds: readonly string[],
): Override[] {
  const who = findColumn(sheet, ['student', ...LOGIN_HEADERS, ...ID_HEADERS]);
  const [what, points] = [
    findColumn(sheet, ['exercise', 'exercise id']),
    findColumn(sheet, ['score', 'points', 'grade']),
  ];
  const why = findColumn(sheet, ['comment']);
  if (who === undefined || what === undefined || points === undefined) {
    throw new UsageError(`${sheet.file} needs the header student,exercise,score, but has ${sheet.header.join(',')}.`);
  }
  const overrides: (Override & { readonly line: number })[] = [];
  for (const row of sheet.rows) {
    const fail = (message: string): never => {
      throw new UsageError(`${sheet.file}:${row.line}: ${message}`);
    };
    const [name, id, text] = [cellText(row, who), cellText(row, what), cellText(row, points)];
    if (text === '') continue;
    const exercise = exerciseNamed(id, courseIds);
    if (exercise === undefined) return fail(`there is no exercise "${id}". ${suggest(id, courseIds)}`);
    const maxScore = maxScores.get(exercise);
    if (maxScore === undefined) continue;
    const [student, rival] = studentsNamed(name, students);
    if (!student)
      return fail(`there is no student "${name}". Use the name that \`grade class\` prints, or the LMS id.`);
    if (rival) fail(`"${name}" fits both ${student.student} and ${rival.student}. Use one of those names.`);
    const score = cellNumber(text);
    if (score === undefined || !Number.isInteger(score) || score < 0 || score > maxScore) {
      return fail(`"${text}" is not a score for ${exercise}. Give a whole number from 0 to ${maxScore}.`);
    }
    const earlier = overrides.find((override) => override.student === student && override.exercise === exercise);
    if (earlier && earlier.score !== score)
      fail(`line ${earlier.line} gives ${name} another score for ${exercise}. Keep one.`);
    overrides.push({ student, exercise, score, comment: cellText(row, why), line: row.line });
  }
  return overrides;
}

function studentsNamed(wanted: string, students: readonly Student[]): Student[] {
  const exact = students.filter(({ student }) => student === wanted);
  if (exact.length > 0) return exact;
  return students.filter(({ student, folder, name, lmsId, participantId }) =>
    [student, folder, name, lmsId, participantId].some((own) => own?.toLowerCase() === wanted.toLowerCase()),
  );
}
