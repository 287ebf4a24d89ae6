import type { ExerciseReport, Report } from '../../grading/report.ts';
import { checksOf } from '../outcomes.ts';
import { oneLine } from '../printable.ts';
import { findingLines } from './finding.ts';
import { indent, narrowed, prose, type Style, styleFor, toText } from './layout.ts';
import { pointsOf, statusOf } from './summary.ts';

/**
 * The verdict and the cause once more, for the end of a report whose beginning has scrolled away. Of several exercises it
 * takes the first that is not done. Empty where all are.
 */
export function textRecap({ exercises }: Report, terminal: { color?: boolean; width?: number }): string {
  const style = styleFor(terminal);
  const next = exercises.find(({ status }) => status !== 'passed');
  return next ? toText(['', style.paint.dim('In short:'), ...recapLines(next, style)]) : '';
}

function recapLines(exercise: ExerciseReport, style: Style): string[] {
  const { id, status, error } = exercise;
  const inner = narrowed(style, 2);
  const checks = checksOf(exercise);
  const verdicts = error
    ? [statusOf(status, style)]
    : checks.map(([name, check]) => `${name} ${statusOf(check.status, style)}`);
  const findings = checks.flatMap(([, check]) => check.findings);
  const cause = findings.find(({ diagnosis }) => diagnosis) ?? findings[0];
  const why = cause
    ? findingLines({ code: cause.code, message: cause.message, diagnosis: cause.diagnosis, line: cause.line }, inner)
    : [];
  return [
    [style.paint.bold(oneLine(id)), pointsOf(exercise), ...verdicts].join('  '),
    ...indent(error ? prose(`${error.message}${error.line ? ` (line ${error.line})` : ''}`, inner) : why, 2),
  ];
}
