import type { CheckName } from '../../course/exercise.ts';
import { type CheckReport, type ExerciseReport, FURTHER_SCENARIOS_NOTE, type Report } from '../../grading/report.ts';
import { checksOf, QUESTIONS, UNGRADED_NOTE, withheldNote } from '../outcomes.ts';
import { oneLine } from '../printable.ts';
import { checkDetails } from './check.ts';
import { errorLines } from './finding.ts';
import { indent, narrowed, prose, type Style, stack, styleFor, table, toText } from './layout.ts';
import { pointsOf, statusOf, summaryLines } from './summary.ts';

/** The report for a terminal. */
export function textReport(report: Report, terminal: { color?: boolean; width?: number } = {}): string {
  const style = styleFor(terminal);
  const { exercises } = report;
  const further = exercises.some(({ notes }) => notes?.includes(FURTHER_SCENARIOS_NOTE));
  return toText(
    stack([
      ...exercises.map((exercise) => exerciseLines(exercise, report.engine !== 'reference', style)),
      exercises.length > 1 ? summaryLines(report, style) : [],
      further ? [style.paint.dim(FURTHER_SCENARIOS_NOTE)] : [],
    ]),
  );
}

function exerciseLines(exercise: ExerciseReport, nameEngines: boolean, style: Style): string[] {
  const { id, title, status, submission, error, notes = [], debrief = [] } = exercise;
  const { paint } = style;
  const inner = narrowed(style, 4);
  const checks = checksOf(exercise);
  const headings = table(checks.map(([name, check]) => checkCells(name, check, exercise, nameEngines, style)));
  const shown = new Set<string>();
  const body = checks.flatMap(([, check], index) => {
    const details = indent(checkDetails(check.findings, shown, inner), 4);
    return [`  ${headings[index]}`, ...(details.length > 0 ? ['', ...details, ''] : [])];
  });
  const remarks = notes.filter((note) => note !== FURTHER_SCENARIOS_NOTE);
  if (status === 'ungraded') remarks.push(UNGRADED_NOTE);
  return stack([
    [paint.bold(oneLine(title === id ? id : `${id}: ${title}`))],
    indent(error ? errorLines(error, submission?.file, inner) : [], 2),
    body.at(-1) === '' ? body.slice(0, -1) : body,
    [
      `  ${statusOf(status, style)}  ${pointsOf(exercise)}  ${paint.dim(oneLine(submission?.file ?? ''))}`.trimEnd(),
      ...indent(
        remarks.flatMap((note) => prose(note, inner)),
        2,
      ),
    ],
    ...debrief.map((paragraph) => indent(prose(paragraph, inner), 2)),
  ]);
}

function checkCells(
  name: CheckName,
  check: CheckReport,
  { score }: ExerciseReport,
  nameEngine: boolean,
  style: Style,
): string[] {
  const remark = check.needs ? withheldNote(check.needs) : QUESTIONS[name];
  const engine = nameEngine && check.engine ? ` (${check.engine} engine)` : '';
  const points = pointsOf({ score: score === null ? null : check.score, maxScore: check.maxScore });
  return [style.paint.bold(name), statusOf(check.status, style), points, style.paint.dim(remark + engine)];
}
