import type { Finding } from '../../checks/finding.ts';
import type { ReportedError } from '../../grading/report.ts';
import { oneLine } from '../printable.ts';
import { indent, prose, type Style, stack, styleFor, table, toText, widthOf } from './layout.ts';
import { differenceLines, growthLines } from './rows.ts';
import { showEvent, timelineLines } from './timeline.ts';

const WIDEST_SOURCE = 120;

/** Without colour, for other formats to embed. It has no final line break. */
export function findingText(finding: Finding): string {
  return toText(
    stack([scenarioHeading(finding, PLAIN), findingLines(finding, PLAIN), replayLines(finding, PLAIN)]),
  ).trimEnd();
}

export function errorText(error: ReportedError, file: string | undefined): string {
  return toText(errorLines(error, file, PLAIN)).trimEnd();
}

const PLAIN = styleFor({});

export function scenarioHeading({ scenario, hidden, diagnosis }: Finding, { paint }: Style): string[] {
  if (scenario === undefined || diagnosis) return [];
  return [paint.bold(`In the ${hidden ? 'hidden ' : ''}scenario "${oneLine(scenario)}":`)];
}

export function findingLines(finding: Finding, style: Style): string[] {
  const { message, diagnosis, line, timeline, event = 'end', rows, growth } = finding;
  const text = `${diagnosis ? 'Why: ' : ''}${message}${line ? ` (line ${line})` : ''}`;
  return stack([
    prose(text, style).map((part) => (diagnosis ? style.paint.yellow(part) : part)),
    indent(timeline ? timelineLines(timeline, style, event) : [], 2),
    indent(rows ? differenceLines(rows, style) : [], 2),
    indent(growth ? growthLines(growth, style) : [], 2),
  ]);
}

export function replayLines({ replay }: Pick<Finding, 'replay'>, { paint }: Style): string[] {
  return replay ? [`${paint.dim('Replay it:')} ${oneLine(replay)}`] : [];
}

export function errorLines(error: ReportedError, file: string | undefined, style: Style): string[] {
  const { message, line, column } = error;
  const place = file && line ? `${[file, line, column].filter(Boolean).join(':')}: ` : '';
  return stack([
    prose(place + message, style),
    excerpt(error, style),
    circumstances(error, style),
    replayLines(error, style),
  ]);
}

/** The events that led to a crash, and what was logged at each. */
function circumstances({ scenario, event, input = [], logs = [] }: ReportedError, { paint }: Style): string[] {
  const when = event === undefined ? '' : ` at ${event === 'end' ? 'the end of input' : `event ${event}`}`;
  const where = scenario === undefined ? '' : ` in the scenario "${oneLine(scenario)}"`;
  const events = table(input.map((item, index) => [String(index + 1), showEvent(item)]));
  const logged = table(logs.map((log) => [String(log.event), paint.cyan(`log: ${oneLine(log.text)}`)]));
  const lines = indent(stack([typeof event === 'number' ? events.slice(0, event) : events, logged]), 2);
  return when || where ? [`It happened${when}${where}${lines.length > 0 ? ':' : '.'}`, ...lines] : [];
}

/** The line of the submission, with a caret under the column. */
function excerpt({ source, line, column = 1 }: ReportedError, { paint }: Style): string[] {
  if (!source?.trim()) return [];
  const start = source.length > WIDEST_SOURCE ? Math.max(0, column - WIDEST_SOURCE / 2) : 0;
  const shown = (end: number): string =>
    (start > 0 ? '…' : '') + oneLine(source.slice(start, end).replaceAll('\t', '  '));
  const tail = source.length > start + WIDEST_SOURCE ? '…' : '';
  return [
    `  ${paint.dim(`${line} |`)} ${shown(start + WIDEST_SOURCE)}${tail}`,
    `  ${paint.dim(`${' '.repeat(String(line).length)} |`)} ${' '.repeat(widthOf(shown(column - 1)))}${paint.red.bold('^')}`,
  ];
}
