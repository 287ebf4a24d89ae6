import { readdirSync, readFileSync } from 'node:fs';
import { InvalidSubmission } from '../../model/errors.ts';
import { type JsonValue, rowToJson } from '../../model/format.ts';
import { typeName } from '../../model/types.ts';
import { replaySql } from './replay-sql.ts';

interface Recording {
  readonly mode: string;
  readonly columns: readonly { name: string; type: string }[];
  readonly changelog: readonly { event: number | 'end'; kind: string; row: JsonValue[] }[];
}

/** A query and its input, with what Apache Flink 2.2.0 did with them. */
export interface RecordedCase {
  readonly name: string;
  readonly tables: object;
  readonly events: readonly object[];
  readonly sql: string;
  /** `per-event` takes each event's changes in any order, and `folded` compares only the final result. */
  readonly compare?: 'in-order' | 'per-event' | 'folded';
  readonly flink: Recording | { readonly error: { readonly message: string } };
}

const FIXTURES = new URL('../fixtures/', import.meta.url);

export function recordedCases(): RecordedCase[] {
  return readdirSync(FIXTURES)
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => readFileSync(new URL(file, FIXTURES), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line));
}

/** What Flink did, as lines to compare. */
export function flinkOutcome({ flink, compare }: RecordedCase): string[] {
  return 'error' in flink ? ['refused'] : linesOf(flink, compare);
}

/** What the reference engine does, in the same form. A refusal that Flink does not share is thrown. */
export async function referenceOutcome({ tables, events, sql, compare, flink }: RecordedCase): Promise<string[]> {
  try {
    const { mode = '', columns, steps } = await replaySql({ tables, events, sql });
    const changelog = steps.flatMap(({ event, changes }) =>
      changes.map(({ kind, row }) => ({ event, kind, row: rowToJson(row, columns) })),
    );
    return linesOf(
      { mode, columns: columns.map(({ name, type }) => ({ name, type: typeName(type) })), changelog },
      compare,
    );
  } catch (error) {
    if (error instanceof InvalidSubmission && 'error' in flink) return ['refused'];
    throw error;
  }
}

function linesOf({ mode, columns, changelog }: Recording, compare: RecordedCase['compare']): string[] {
  const schema = columns.map(
    ({ name, type }) => `${name} ${type.replace(/^(VAR)?CHAR\(\d+\)$/, 'STRING').replace(/ NOT NULL| /g, '')}`,
  );
  const floating = columns.map(({ type }) => /DOUBLE|FLOAT/.test(type));
  const text = (row: JsonValue[]): string =>
    JSON.stringify(row.map((value, i) => (value !== null && floating[i] ? Number(value).toPrecision(10) : value)));

  let lines = changelog.map(({ event, kind, row }) => `event ${String(event).padStart(3, '0')} ${kind} ${text(row)}`);
  if (compare === 'folded') {
    const counts = new Map<string, number>();
    for (const { kind, row } of changelog)
      counts.set(text(row), (counts.get(text(row)) ?? 0) + (kind[0] === '+' ? 1 : -1));
    lines = [...counts].filter(([, count]) => count !== 0).map(([row, count]) => `${count} x ${row}`);
  }
  return [mode, schema.join(', '), ...(compare === 'in-order' ? lines : lines.sort())];
}
