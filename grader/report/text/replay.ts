import type { JsonChange, Timeline } from '../../checks/finding.ts';
import { count, showRow } from '../../checks/show.ts';
import type { Comparison, FinishedReplay } from '../../grading/replay.ts';
import { adds } from '../../model/change.ts';
import { Fold, keyColumns } from '../../model/fold.ts';
import type { Sink } from '../../model/trace.ts';
import { LATE_ROWS_NOTE } from '../outcomes.ts';
import { oneLine } from '../printable.ts';
import { indent, prose, type Style, stack, styleFor, table, toText } from './layout.ts';
import { cellsOf } from './rows.ts';
import { stateLines } from './state.ts';
import { timelineLines } from './timeline.ts';

/** A changelog this short is also shown on one line. */
const LONGEST_CHANGELOG = 90;

/** Each scenario event by event, then what its changes add up to: a table, or a Kafka topic. */
export function textReplay(
  { timelines, outline: { mode, sink }, comparison, sinks }: FinishedReplay,
  terminal: { color?: boolean; width?: number },
): string {
  const style = styleFor(terminal);
  if (sinks) {
    const heading = (table: string): string => style.paint.bold.underline(`Sink ${oneLine(table)}`);
    return Object.entries(sinks)
      .map(([table, one]) => `${heading(table)}\n\n${textReplay(one, terminal)}`)
      .join('\n');
  }
  const scenarios = timelines.map((timeline) => {
    const changes = timeline.steps.flatMap((step) => step.changes);
    const result = sink?.connector.includes('kafka')
      ? topicBlocks(timeline, changes, sink, style)
      : [comparison ? [] : folded(timeline, changes, style)];
    if (comparison) result.push(...comparedBlocks(comparison, timeline, style));
    const into = timeline.sink === undefined || sink ? '' : `, into ${oneLine(timeline.sink)}`;
    const heading = style.paint.bold(`Scenario "${oneLine(timeline.scenario)}"${into}`);
    return stack([
      [heading],
      indent(stack([(timeline.plan ? stateLines : timelineLines)(timeline, style), inOneLine(changes), ...result]), 2),
    ]);
  });
  const planned = mode ? [`The query is ${mode === 'append' ? 'append-only' : 'updating'}.`] : [];
  return toText(stack([planned, ...scenarios]));
}

function inOneLine(changes: readonly JsonChange[]): string[] {
  const line = changes.map(({ kind, row }) => `${kind}(${cellsOf(row).join()})`).join(' ');
  return changes.length > 0 && line.length <= LONGEST_CHANGELOG ? [`The changelog: ${line}`] : [];
}

function folded(timeline: Timeline, changes: readonly JsonChange[], style: Style): string[] {
  const fold = new Fold(keyColumns(timeline.columns, timeline.upsertKey));
  // Fold takes values. A cell's JSON text is one, and equal for equal cells.
  for (const { kind, row } of changes) fold.apply({ kind, row: row.map((cell) => JSON.stringify(cell)) });
  const rows = fold.rows().map((row) => row.map((cell) => JSON.parse(String(cell))));
  return titled(
    'The changelog, folded',
    'row',
    timeline.columns.map(({ name }) => name),
    rows.map(cellsOf),
    style,
  );
}

function comparedBlocks({ result, batch, difference }: Comparison, { steps }: Timeline, style: Style): string[][] {
  const order = new Intl.Collator('en', { numeric: true });
  const side = (title: string, { columns, rows }: Comparison['result']): string[] =>
    titled(
      title,
      'row',
      columns,
      rows.map(cellsOf).sort((a, b) => order.compare(a.join('\t'), b.join('\t'))),
      style,
    );
  const [left, right] = [side('The changelog, folded', result), batch ? side("DuckDB's answer", batch) : []];
  const lines = (left.length > right.length ? left : right).map((_, index) => [
    left[index] ?? '',
    batch ? style.paint.dim('|') : '',
    right[index] ?? '',
  ]);
  const late = difference && batch && steps.some(({ dropped }) => dropped) ? ` ${LATE_ROWS_NOTE}` : '';
  return [table(lines), prose((difference ?? 'They are the same.') + late, style)];
}

function topicBlocks(timeline: Timeline, changes: readonly JsonChange[], sink: Sink, style: Style): string[][] {
  const title = `The topic of ${oneLine(sink.table)}`;
  const key = keyColumns(timeline.columns, timeline.upsertKey);
  if (!key) {
    // Only a CDC format can hold a retraction, and it says so in each record.
    const kinds = changes.some(({ kind }) => kind !== '+I');
    const records = changes.map(({ kind, row }, offset) => [
      String(offset),
      (kinds ? kind : '') + oneLine(showRow(row)),
    ]);
    return [
      titled(title, 'record', ['offset', 'value'], records, style),
      kinds ? folded(timeline, changes, style) : [],
    ];
  }
  const records = changes.map(({ kind, row }, offset) => {
    const keyRow = key.map((column) => row[column] ?? null);
    const value = adds(kind) ? oneLine(showRow(row)) : style.paint.red('null (tombstone)');
    return { id: JSON.stringify(keyRow), live: adds(kind), cells: [String(offset), oneLine(showRow(keyRow)), value] };
  });
  const latest = new Map(records.map((record) => [record.id, record]));
  const kept = records.filter((record) => record.live && latest.get(record.id) === record);
  const block = (name: string, shown: typeof records): string[] =>
    titled(
      name,
      'record',
      ['offset', 'key', 'value'],
      shown.map(({ cells }) => cells),
      style,
    );
  return [block(title, records), block('The topic, compacted', kept)];
}

function titled(
  title: string,
  noun: string,
  header: readonly string[],
  rows: readonly string[][],
  { paint }: Style,
): string[] {
  const lines = rows.length > 0 ? table([header.map((name) => paint.dim(oneLine(name))), ...rows]) : [];
  return [`${title}: ${count(rows.length, noun)}`, ...indent(lines, 2)];
}
