import { count } from '../checks/show.ts';
import type { ClassReport, StudentReport } from '../grading/report.ts';
import { deductionLine, finalPointsOf, isUngraded, ungradedWork } from './outcomes.ts';
import { clip, oneLine } from './printable.ts';
import { handedInNothing, OUTCOMES, tallyClass } from './tally.ts';

const MAX_EXAMPLE_LENGTH = 200;

/** For the terminal: each student's score, what to teach again, and what needs the instructor. */
export function classSummary(report: ClassReport): string {
  const tallies = tallyClass(report);
  const outcomes = tallies.map(({ id, counts }) => [id, ...OUTCOMES.map((outcome) => String(counts[outcome]))]);
  const diagnoses = tallies.flatMap(({ id, diagnoses: causes }) => [
    ...(causes.length > 0 ? [`  ${oneLine(id)}`] : []),
    ...causes.map(
      ({ code, count, example }) => `    ${count} × ${oneLine(`${code}: ${clip(example, MAX_EXAMPLE_LENGTH)}`)}`,
    ),
  ]);
  return [
    section(count(report.students.length, 'student'), scoreLines(report.students)),
    section(
      'Outcomes (wrong kind: only changelog fails; wrong values: only convergence fails)',
      aligned([['', ...OUTCOMES], ...outcomes]),
    ),
    section('Commonest diagnoses', diagnoses),
    classWarnings(report),
  ]
    .filter(Boolean)
    .join('\n');
}

/** What the instructor must see, whatever the format. */
export function classWarnings({ students, unplaced = [], notes = [] }: ClassReport): string {
  const list = (title: string, items: readonly string[]): string =>
    section(
      title,
      items.map((item) => `  ${oneLine(item)}`),
    );
  return [
    list(
      'Handed in nothing',
      students.filter(handedInNothing).map(({ student }) => student),
    ),
    list(
      'Files that were not graded',
      unplaced.map(({ file, reason }) => `${file}: ${reason}`),
    ),
    list(
      'Deductions',
      students.flatMap(({ student, deductions = [] }) => deductions.map((one) => `${student}: ${deductionLine(one)}`)),
    ),
    list('Changed since the earlier report', students.flatMap(changeLines)),
    list('Notes', notes),
    list('Ungraded: grade these yourself, and pass their scores with --overrides', ungradedWork(students)),
  ]
    .filter(Boolean)
    .join('\n');
}

function changeLines({ student, exercises, final, finalWas }: StudentReport): string[] {
  const change = (from: number | null, to?: number | null): string =>
    `from ${from ?? 'ungraded'} to ${to ?? 'ungraded'}`;
  const lines = exercises.flatMap(({ id, score, was, changed = [] }) => {
    const causes = new Intl.ListFormat('en').format(changed.map((cause) => `the ${cause}`));
    return was === undefined ? [] : `${student}, ${id}: ${change(was, score)}, because ${causes} changed`;
  });
  return finalWas === undefined ? lines : [...lines, `${student}, final grade: ${change(finalWas, final)}`];
}

/** The name comes last, since its width on a terminal is not its length. */
function scoreLines(students: readonly StudentReport[]): string[] {
  const width = students.reduce((most, student) => Math.max(most, finalPointsOf(student).length), 0);
  return students.map((student) => {
    const open = student.exercises.filter(isUngraded).length;
    return `  ${finalPointsOf(student).padStart(width)}  ${oneLine(student.student)}${open > 0 ? ` (${open} ungraded)` : ''}`;
  });
}

function aligned(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map(
    (row) =>
      `  ${oneLine(row.map((cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)))).join('  '))}`,
  );
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `${title}\n${lines.join('\n')}\n` : '';
}
