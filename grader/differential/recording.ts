// What Flink did with a query, as text that reads well in a diff. Docs: docs/flink.md, "Recordings".

import { at } from '../model/arrays.ts';
import type { JsonValue } from '../model/format.ts';
import { rowToJson } from '../model/format.ts';
import type { Trace } from '../model/trace.ts';
import { typeName } from '../model/types.ts';

export interface RecordedOutput {
  readonly mode: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly changelog: readonly RecordedChange[];
}

interface RecordedChange {
  readonly event: number | 'end';
  readonly kind: string;
  readonly row: readonly JsonValue[];
}

/** An event as a spec writes it. */
interface RecordedEvent {
  readonly table?: string;
  readonly kind?: string;
  readonly row?: unknown;
  readonly watermark?: string;
  readonly wait?: string;
}

/** A query and its input, with what Apache Flink 2.2.0 did with them. */
export interface Recording {
  readonly name: string;
  readonly tables: Readonly<Record<string, object>>;
  readonly sql: string;
  readonly events: readonly RecordedEvent[];
  /** `per-event` takes each event's changes in any order, and `folded` compares only the final result. */
  readonly compare: string;
  /** By the sink's name, which is empty for a lone output. None where Flink refuses the query. */
  readonly outputs: Readonly<Record<string, RecordedOutput>>;
  /** The code that the reference engine must give, and Flink's own words. */
  readonly refused?: { readonly code: string; readonly message: string };
}

/** A table is written out only where it differs from the last one of its name. */
export function printRecordings(recordings: readonly Recording[]): string {
  const known = new Map<string, string>();
  const print = ({ name, tables, sql, events, compare, outputs, refused }: Recording): string[] => {
    const definitions = Object.entries(tables).flatMap(([table, definition]) => {
      const line = `table ${table} ${JSON.stringify(definition)}`;
      const isNew = known.get(table) !== line;
      known.set(table, line);
      return isNew ? [line] : [];
    });
    const emitted = (at: number | 'end'): string[] =>
      Object.entries(outputs).flatMap(([sink, { changelog }]) =>
        changelog.flatMap(({ event, kind, row }) =>
          event === at ? `${sink} ${kind} ${JSON.stringify(row)}`.trim() : [],
        ),
      );
    return [
      ...definitions,
      `case ${name}`,
      ['reads', ...Object.keys(tables)].join(' '),
      ...sql.split('\n').map((line) => `| ${line}`.trimEnd()),
      refused ? `refused ${refused.code} ${JSON.stringify(refused.message)}` : `compare ${compare}`,
      ...Object.entries(outputs).map(([sink, { mode, columns }]) =>
        [`emits ${mode} ${sink}`.trim(), ...columns.map((column) => `${column.name}: ${column.type}`)].join('\t'),
      ),
      ...events.map((event, index) => [`> ${printEvent(event)}`, ...emitted(index + 1)].join('\t')),
      ...(refused ? [] : [['end', ...emitted('end')].join('\t')]),
    ];
  };
  return recordings.map((recording) => `${print(recording).join('\n')}\n\n`).join('');
}

function printEvent({ table, kind = '+I', row, watermark, wait }: RecordedEvent): string {
  if (wait !== undefined) return `wait ${wait}`;
  return watermark === undefined ? `${table} ${kind} ${JSON.stringify(row)}` : `${table} watermark ${watermark}`;
}

export function parseRecordings(text: string): Recording[] {
  const known = new Map<string, object>();
  return text
    .trim()
    .split(/\r?\n\r?\n/)
    .map((block) => {
      const lines = block.split(/\r?\n/).map(firstWord);
      const all = (keyword: string): string[] => lines.flatMap(([word, rest]) => (word === keyword ? rest : []));
      for (const [name, definition] of all('table').map(firstWord)) known.set(name, JSON.parse(definition));
      const steps = all('>').map((line) => line.split('\t'));
      const changes = [
        ...steps.flatMap((cells, index) => cells.slice(1).map((cell) => parseChange(cell, index + 1))),
        ...all('end').flatMap((line) => (line ? line.split('\t').map((cell) => parseChange(cell, 'end')) : [])),
      ];
      const [refused] = all('refused').map(firstWord);
      return {
        name: at(all('case'), 0),
        tables: Object.fromEntries(
          all('reads')
            .flatMap((line) => line.match(/\S+/g) ?? [])
            .map((name) => [name, known.get(name) ?? {}]),
        ),
        sql: all('|').join('\n'),
        events: steps.map((cells) => parseEvent(at(cells, 0))),
        compare: all('compare')[0] ?? 'in-order',
        outputs: Object.fromEntries(all('emits').map((line) => parseOutput(line, changes))),
        ...(refused && { refused: { code: refused[0], message: JSON.parse(refused[1]) } }),
      };
    });
}

function firstWord(line: string): [word: string, rest: string] {
  const [, word = '', rest = ''] = /^(\S*)\s?(.*)$/s.exec(line) ?? [];
  return [word, rest];
}

function parseEvent(text: string): RecordedEvent {
  const [table, rest] = firstWord(text);
  const [kind, value] = firstWord(rest);
  if (table === 'wait') return { wait: rest };
  return kind === 'watermark' ? { table, watermark: value } : { table, kind, row: JSON.parse(value) };
}

type SinkChange = RecordedChange & { readonly sink: string };

function parseChange(cell: string, event: number | 'end'): SinkChange {
  const [sink, change] = /^[+-]/.test(cell) ? ['', cell] : firstWord(cell);
  const [kind, row] = firstWord(change);
  return { sink, event, kind, row: JSON.parse(row) };
}

function parseOutput(line: string, changes: readonly SinkChange[]): [string, RecordedOutput] {
  const [heading = '', ...cells] = line.split('\t');
  const [mode, name] = firstWord(heading);
  const columns = cells.map((cell) => ({
    name: cell.slice(0, cell.indexOf(': ')),
    type: cell.slice(cell.indexOf(': ') + 2),
  }));
  const changelog = changes.flatMap(({ sink, ...change }) => (sink === name ? change : []));
  return [name, { mode, columns, changelog }];
}

/** What an engine emitted, in the form of a recording. */
export function recordedOutput({ mode = 'append', columns, steps }: Trace): RecordedOutput {
  return {
    mode,
    columns: columns.map(({ name, type }) => ({ name, type: typeName(type) })),
    changelog: steps.flatMap(({ event, changes }) =>
      changes.map(({ kind, row }) => ({ event, kind, row: rowToJson(row, columns) })),
    ),
  };
}
