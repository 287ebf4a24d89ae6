import type { JsonChange, JsonEvent, Timeline, TimelineStep } from '../../checks/finding.ts';
import { count, showChange, showRow, showValue } from '../../checks/show.ts';
import { adds } from '../../model/change.ts';
import { oneLine } from '../printable.ts';
import { type Style, table } from './layout.ts';

/** A finding shows this many events around the one that it marks, and this many changes and log lines of each. */
const EXCERPT = { before: 20, after: 5, lines: 8 };

const DATE_OF_TIME = /\d{4}-\d\d-\d\d (?=\d\d:\d\d:\d\d)/g;

/** A line for each event: its input, what it emitted and the watermarks that it moved. With `marked`, only an excerpt. */
export function timelineLines(timeline: Timeline, { paint }: Style, marked?: number | 'end'): string[] {
  const { steps } = timeline;
  const centre = steps.findIndex(({ event }) => event === marked);
  const long = marked !== undefined && steps.length > EXCERPT.before + EXCERPT.after + 1;
  const [from, to] = long ? [Math.max(0, centre - EXCERPT.before), centre + EXCERPT.after + 1] : [0, steps.length];
  const limit = marked === undefined ? Number.POSITIVE_INFINITY : EXCERPT.lines;

  const rows = steps.slice(from, to).flatMap((step, index) => {
    const output = outputOf(step, limit, { paint });
    const moved = watermarksMoved(step, steps[from + index - 1]);
    const input = step.input ? showEvent(step.input) : 'end of input';
    const mark = step.event === marked && marked !== 'end' ? paint.red.bold('>') : '';
    const first = [mark, String(step.event), input, output[0] ?? '', moved && paint.dim(moved)];
    return [first, ...output.slice(1).map((line) => ['', '', '', line])];
  });
  const gap = (events: number): string[][] => (events > 0 ? [['', '…', paint.dim(count(events, 'more event'))]] : []);
  const header = ['', '#', 'input', 'emitted', rows.some((row) => row[4]) ? 'watermark' : ''];

  const { short, note } = withoutCommonDay(rows.flat());
  const body = rows.map((row) => row.map(short));
  return [
    ...table([header.map((cell) => cell && paint.dim(cell)), ...gap(from), ...body, ...gap(steps.length - to)]),
    '',
    ...[...legend(timeline), ...note].map((line) => paint.dim(line)),
  ];
}

/** Where all times fall on one day, they fit a terminal without it. */
export function withoutCommonDay(texts: readonly string[]): { short(text: string): string; note: string[] } {
  const [day, other] = new Set(texts.flatMap((text) => text.match(DATE_OF_TIME) ?? []));
  if (day === undefined || other) return { short: (text) => text, note: [] };
  const short = (text: string): string => text.replace(DATE_OF_TIME, (date) => (date === day ? '' : date));
  return { short, note: [`Times are on ${day.trim()}.`] };
}

export function showEvent(event: JsonEvent): string {
  if ('wait' in event) return `wait ${event.wait}`;
  return oneLine(`${event.table} ${'row' in event ? showChange(event) : `watermark ${showValue(event.watermark)}`}`);
}

export function outputOf(step: TimelineStep, limit: number, { paint }: Style): string[] {
  const { changes, omitted = 0, logs = [], dropped = [], evicted = [], omittedEvictions = 0 } = step;
  const painted = (change: JsonChange): string =>
    (adds(change.kind) ? paint.green : paint.red)(oneLine(showChange(change)));
  const more = (number: number, noun: string): string[] => (number > 0 ? [paint.dim(`… ${count(number, noun)}`)] : []);
  const logLines = logs.flatMap((log) => log.split('\n'));
  return [
    ...dropped.slice(0, limit).map(({ row }) => paint.yellow(oneLine(`dropped as late: ${showRow(row)}`))),
    ...more(dropped.length - limit, 'more late row'),
    ...evicted
      .slice(0, limit)
      .map(({ state, key, value }) =>
        paint.yellow(oneLine(`TTL evicts from ${state}: ${key && `${key} -> `}${value}`)),
      ),
    ...more(omittedEvictions + Math.max(0, evicted.length - limit), 'more eviction'),
    ...changes.slice(0, limit).map(painted),
    ...more(omitted + Math.max(0, changes.length - limit), 'more change'),
    ...logLines.slice(0, limit).map((line) => paint.cyan(`log: ${oneLine(line)}`)),
    ...more(logLines.length - limit, 'more log line'),
  ];
}

export function watermarksMoved({ event, watermarks }: TimelineStep, previous: TimelineStep | undefined): string {
  const moved = Object.entries(watermarks).filter(([name, time]) => time !== previous?.watermarks[name]);
  if (event === 'end') return moved.length > 0 ? 'final' : '';
  return oneLine(moved.map(([name, time]) => `${name} ${showValue(time)}`).join(', '));
}

export function legend({ tables, columns, steps }: Timeline): string[] {
  const used = new Set(steps.map(({ input }) => input && 'row' in input && input.table));
  const shapes = Object.entries(tables).filter(([name]) => used.has(name));
  return [...shapes, ['emitted', columns.map(({ name }) => name)] as const].map(([name, names]) =>
    oneLine(`${name}: (${names.join(', ')})`),
  );
}
