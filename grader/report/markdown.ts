import { CHECK_NAMES } from '../course/exercise.ts';
import type { CheckReport, ClassReport, ExerciseReport, Report } from '../grading/report.ts';
import { fitted, MAX_MARKDOWN_BYTES } from './limits.ts';
import { checksOf, finalPointsOf, MARKS, notesOf, pendingLines, pointsOf } from './outcomes.ts';
import { clip, inert, oneLine } from './printable.ts';
import { handedInNothing, OUTCOMES, tallyClass } from './tally.ts';
import { checkText } from './test-cases.ts';
import { errorText } from './text/finding.ts';

/** Fits a step summary or a release's text on GitHub. */
export function markdownReport(report: Report): string {
  const { exercises } = report;
  const names = CHECK_NAMES.filter((name) => exercises.some(({ checks }) => checks[name]));
  const rows = exercises.map((exercise) => [
    text(exercise.id),
    `${MARKS[exercise.status]} ${exercise.status}`,
    ...names.map((name) => checkCell(exercise, exercise.checks[name])),
    pointsOf(exercise),
  ]);
  const shared =
    exercises.length > 1 ? exercises.map(notesOf).reduce((a, b) => a.filter((note) => b.includes(note))) : [];
  const explanations = exercises.flatMap((exercise) => exerciseBlocks(exercise, shared));
  return fitted(MAX_MARKDOWN_BYTES, (detailLength) =>
    blocks([
      `# Grade: ${pointsOf(report)}`,
      ...pendingLines(report),
      table(['Exercise', 'Status', ...names, 'Score'], rows),
      ...shared.map(text),
      ...explanations.map((block) => (typeof block === 'string' ? block : fenced(block.verbatim, detailLength))),
    ]),
  );
}

export function markdownClassReport(report: ClassReport): string {
  const tallies = tallyClass(report);
  const summary = tallies.map(({ id, counts, diagnoses }) => [
    text(id),
    ...OUTCOMES.map((outcome) => String(counts[outcome])),
    diagnoses.map(({ code, count }) => `${count} × ${text(code)}`).join(', '),
  ]);
  const grid = report.students.map((student) => [
    text(student.student),
    handedInNothing(student) ? 'nothing handed in' : finalPointsOf(student),
    ...student.exercises.map(gridCell),
  ]);
  const unplaced = report.unplaced?.map(({ file, reason }) => `- ${text(file)}: ${text(reason)}`) ?? [];
  return blocks([
    '# Class report',
    table(['Exercise', ...OUTCOMES, 'Commonest diagnoses'], summary),
    '## Students',
    'After each score come the checks in order: changelog, convergence, state.',
    table(['Student', 'Total', ...tallies.map(({ id }) => text(id))], grid),
    ...(unplaced.length > 0 ? ['## Files that were not graded', unplaced.join('\n')] : []),
  ]);
}

function checkCell({ error }: ExerciseReport, check: CheckReport | undefined): string {
  if (!check) return '';
  return error ? check.status : `${MARKS[check.status]} ${check.status}, ${pointsOf(check)}`;
}

function gridCell(exercise: ExerciseReport): string {
  const marks = checksOf(exercise).map(([, { status }]) => MARKS[status]);
  return `${exercise.score ?? ''} ${exercise.error ? exercise.status : marks.join('')}`.trim();
}

function exerciseBlocks(exercise: ExerciseReport, sharedNotes: readonly string[]): (string | { verbatim: string })[] {
  const { id, title, error, submission } = exercise;
  const explained = checksOf(exercise).filter(([, { findings, needs }]) => findings.length > 0 || needs);
  const body = [
    ...notesOf(exercise).flatMap((note) => (sharedNotes.includes(note) ? [] : text(note))),
    ...(error ? [{ verbatim: errorText(error, submission?.file) }] : []),
    ...explained.flatMap(([name, check]) => [`### ${name}: ${check.status}`, { verbatim: checkText(check) }]),
  ];
  return body.length > 0 ? [`## ${text(id)}: ${text(title)}`, ...body] : [];
}

function blocks(parts: readonly string[]): string {
  return `${parts.join('\n\n')}\n`;
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The fence is longer than any run of backticks inside it. */
function fenced(content: string, length: number): string {
  const body = clip(inert(content.slice(0, length + 1)), length);
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}text\n${body}\n${fence}`;
}

function text(content: string): string {
  return oneLine(content)
    .replace(/[\\`*_[\]|~#$@!]|^[-+=]|:(?=\/\/)/g, '\\$&')
    .replace(/[&<>]/g, (character) => ({ '<': '&lt;', '>': '&gt;' })[character] ?? '&amp;');
}
