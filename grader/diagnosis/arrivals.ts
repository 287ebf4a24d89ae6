// The scenario's input, as a rule asks about it.

import type { JsonRow } from '../checks/finding.ts';
import { adds } from '../model/change.ts';
import { type JsonValue, rowToJson } from '../model/format.ts';
import type { Term } from '../model/plan-summary.ts';
import type { Table } from '../model/table.ts';
import { eventTimeOf } from '../sql/tables.ts';
import type { Failure } from './rule.ts';

/** A row that entered a table. */
export interface Arrival {
  readonly table: Table;
  readonly event: number;
  readonly row: JsonRow;
  /** Its event time, where the table has one. */
  readonly time: number | undefined;
  /** How far the waits before it had moved the wall clock. */
  readonly clock: number;
}

export type Timed = Arrival & { readonly time: number };

export function isTimed(arrival: Arrival): arrival is Timed {
  return arrival.time !== undefined;
}

/** In order, up to and including the given event. */
export function arrivalsOf({ spec, scenario }: Failure, name: string, until: number | 'end' = 'end'): Arrival[] {
  const table = spec.tables.find((candidate) => candidate.name === name);
  if (!table) return [];
  const timeOf = table.watermark && eventTimeOf(table);
  const arrivals: Arrival[] = [];
  let clock = 0;
  for (const [index, input] of scenario.events.slice(0, until === 'end' ? undefined : until).entries()) {
    if (input.type === 'wait') clock += input.duration;
    if (input.type !== 'row' || input.table !== name || !adds(input.kind)) continue;
    const row = rowToJson(input.row, table.columns);
    arrivals.push({ table, event: index + 1, row, time: timeOf?.(input.row) ?? undefined, clock });
  }
  return arrivals;
}

/** Undefined for a computed column. */
export function valueIn({ table, row }: Arrival, column: string): JsonValue | undefined {
  return row[table.columns.findIndex(({ name }) => name === column)];
}

/** Whether two rows meet a join's equalities. Undefined where a key is not a plain column of theirs. */
export function keysMatch(keys: readonly (readonly [Term, Term])[], a: Arrival, b: Arrival): boolean | undefined {
  const values = keys.map((pair) =>
    [a, b].map((arrival) => {
      const column = pair.find(({ origin }) => origin?.table === arrival.table.name)?.origin?.column;
      return column === undefined ? undefined : valueIn(arrival, column);
    }),
  );
  if (a.table === b.table || keys.length === 0 || values.flat().includes(undefined)) return undefined;
  return values.every(([x, y]) => x !== null && x === y);
}
