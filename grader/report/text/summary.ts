import type { CheckReport, ExerciseStatus, Report } from '../../grading/report.ts';
import { pendingLines } from '../outcomes.ts';
import { oneLine } from '../printable.ts';
import { type Style, table } from './layout.ts';

const MARKS = {
  passed: ['✓', 'green'],
  failed: ['✗', 'red'],
  invalid: ['✗', 'red'],
  missing: ['-', 'red'],
  ungraded: ['?', 'yellow'],
  skipped: ['-', 'dim'],
} as const;

export function statusOf(status: ExerciseStatus | CheckReport['status'], { paint }: Style): string {
  const [mark, colour] = MARKS[status];
  return paint[colour](`${mark} ${status}`);
}

export function pointsOf({ score, maxScore }: { score: number | null; maxScore: number }): string {
  return `${score ?? '-'}/${maxScore}`;
}

/** A line for each exercise, and the total. */
export function summaryLines(report: Report, style: Style): string[] {
  const { exercises } = report;
  const passed = exercises.filter(({ status }) => status === 'passed').length;
  return [
    ...table(
      exercises.map((e) => [oneLine(e.id), statusOf(e.status, style), pointsOf(e), style.paint.dim(oneLine(e.title))]),
    ),
    '',
    style.paint.bold(`${passed} of ${exercises.length} passed, ${pointsOf(report)} points`),
    ...pendingLines(report),
  ];
}
