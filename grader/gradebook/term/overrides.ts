// Scores that the instructor sets.
import { isDeepStrictEqual } from 'node:util';
import type { ExerciseReport } from '../../grading/report.ts';
import { UsageError } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import { exerciseNamed } from '../names.ts';
import { lookupIn, noSuchStudent, studentColumn } from '../people/named.ts';
import { toCents } from '../points.ts';
import { cellNumber, cellText, failAt, findColumn, type Sheet } from '../sheet.ts';
import type { Member } from '../student.ts';

type Change = { readonly score: number } | { readonly by: number } | { readonly excused: true };

export interface Override {
  readonly line: number;
  readonly change: Change;
  /** For the student. May be empty. */
  readonly comment: string;
}

/**
 * Each student's overrides, by exercise. `maxScores` holds the exercises being graded. A row for another of `courseIds`,
 * or with no score, is skipped.
 */
export function readOverrides<M extends Member>(
  sheet: Sheet,
  students: readonly M[],
  maxScores: ReadonlyMap<string, number>,
  courseIds: readonly string[],
): Map<M, Map<string, Override>> {
  const [who, what] = [studentColumn(sheet), findColumn(sheet, ['exercise', 'exercise id'])];
  const [points, why] = [findColumn(sheet, ['score', 'points', 'grade']), findColumn(sheet, ['comment'])];
  if (who === undefined || what === undefined || points === undefined) {
    throw new UsageError(`${sheet.file} needs the header student,exercise,score, but has ${sheet.header.join(',')}.`);
  }
  const named = lookupIn(students);
  const overrides = new Map<M, Map<string, Override>>();
  for (const row of sheet.rows) {
    const fail = failAt(sheet, row);
    const [id, text] = [cellText(row, what), cellText(row, points)];
    if (text === '') continue;
    const exercise = exerciseNamed(id, courseIds) ?? fail(`there is no exercise "${id}". ${suggest(id, courseIds)}`);
    const maxScore = maxScores.get(exercise);
    if (maxScore === undefined) continue;
    const name = cellText(row, who);
    const meant = named(name, fail);
    if (meant.length === 0) fail(noSuchStudent(name));
    const change =
      changeOf(text, maxScore) ??
      fail(
        `"${text}" is not a score for ${exercise}. Give 0 to ${maxScore} with at most two decimals, a change such as +2 or -1, or EX.`,
      );
    for (const student of meant) {
      const own = overrides.get(student) ?? new Map<string, Override>();
      const earlier = own.get(exercise);
      // Two rows of +2 may mean +2 or +4.
      if (earlier && ('by' in change || !isDeepStrictEqual(earlier.change, change))) {
        fail(`line ${earlier.line} gives ${name} another score for ${exercise}. Keep one.`);
      }
      overrides.set(student, own.set(exercise, { line: row.line, change, comment: cellText(row, why) }));
    }
  }
  return overrides;
}

function changeOf(text: string, maxScore: number): Change | undefined {
  if (/^(EX|excused)$/i.test(text)) return { excused: true };
  // A spreadsheet may have made a formula of +2.
  const plain = text.normalize('NFKC').replace(/^=?([-+−–]) ?/, (_, sign) => (sign === '+' ? '+' : '-'));
  const number = cellNumber(plain);
  if (number === undefined || Math.abs(number) > maxScore || toCents(number) !== number) return undefined;
  return /^[-+]/.test(plain) ? { by: number } : { score: number };
}

/** The checks keep their verdicts. What was ungraded no longer is, unless the override builds on what it earned. */
export function withOverride(report: ExerciseReport, { change, comment }: Override): ExerciseReport {
  const { score: earned, maxScore, status, notes = [] } = report;
  const noted = (...added: string[]): Pick<ExerciseReport, 'notes'> => {
    const all = [...added, comment, ...notes].filter(Boolean);
    return all.length > 0 ? { notes: all } : {};
  };
  if ('excused' in change) return settled({ ...report, ...noted(), score: 0, maxScore: 0, excused: true });
  if ('score' in change) return settled({ ...report, ...noted(), score: change.score, overridden: true });
  // A penalty on nothing is no grade, and must not replace one.
  if (earned === null || (status === 'missing' && change.by <= 0)) return report;
  const sum = toCents(earned + change.by);
  const score = Math.min(maxScore, Math.max(0, sum));
  const how = change.by < 0 ? `took ${-change.by} from` : `added ${change.by} to`;
  const bounds = score === sum ? '' : ` A score stays between 0 and ${maxScore}.`;
  return {
    ...report,
    ...noted(`Your instructor ${how} the ${earned} that the checks gave.${bounds}`),
    score,
    overridden: true,
  };
}

function settled(report: ExerciseReport): ExerciseReport {
  if (report.status !== 'ungraded') return report;
  const { error: _, ...rest } = report;
  return { ...rest, status: report.score === report.maxScore ? 'passed' : 'failed' };
}
