import type { JsonRow, Timeline, TimelineStep } from '../../../../checks/finding.ts';
import { adds } from '../../../../model/change.ts';
import type { JsonValue } from '../../../../model/format.ts';

/** A row of a table that changes: it enters at the step `from`, and leaves at `until`. Steps count from 1. */
export interface Lifetime {
  readonly row: JsonRow;
  readonly from: number;
  /** Which of that step's changes added it. DuckDB's rows come from none. */
  readonly change?: number;
  until?: number;
}

/** What an upsert sink writes for one change. A retraction has no value: it is a tombstone. */
export interface TopicRecord extends Lifetime {
  readonly offset: number;
  readonly key: JsonRow;
  readonly tombstone: boolean;
}

class History {
  readonly #all: Lifetime[] = [];
  readonly #live = new Map<string, Lifetime[]>();

  add(row: JsonRow, from: number, change?: number): void {
    const lifetime = { row, from, change };
    const twins = this.#live.get(JSON.stringify(row)) ?? [];
    twins.push(lifetime);
    this.#live.set(JSON.stringify(row), twins);
    this.#all.push(lifetime);
  }

  remove(row: JsonRow, step: number): void {
    const lifetime = this.#live.get(JSON.stringify(row))?.pop();
    if (lifetime) lifetime.until = step;
  }

  /** Keeps the rows that stay, so that only the difference shows as a change. */
  replace(rows: readonly JsonRow[], step: number): void {
    const unmatched = new Map([...this.#live].map(([key, twins]) => [key, twins.length]));
    const entering = rows.filter((row) => {
      const count = unmatched.get(JSON.stringify(row)) ?? 0;
      if (count > 0) unmatched.set(JSON.stringify(row), count - 1);
      return count === 0;
    });
    for (const [key, count] of unmatched) {
      const twins = this.#live.get(key) ?? [];
      for (const lifetime of twins.splice(twins.length - count)) lifetime.until = step;
    }
    for (const row of entering) this.add(row, step);
  }

  lifetimes(): Lifetime[] {
    return inRowOrder(this.#all);
  }
}

/** The changelog folded as a multiset. */
export function foldedRows(steps: readonly TimelineStep[]): Lifetime[] {
  const history = new History();
  for (const [index, { changes }] of steps.entries()) {
    for (const [change, { kind, row }] of changes.entries()) {
      if (adds(kind)) history.add(row, index + 1, change);
      else history.remove(row, index + 1);
    }
  }
  return history.lifetimes();
}

export function batchRows(steps: readonly TimelineStep[]): Lifetime[] {
  const history = new History();
  for (const [index, { batch }] of steps.entries()) if (batch) history.replace(batch, index + 1);
  return history.lifetimes();
}

/** Every record in order. Its `until` is the step at which a later record of its key lets compaction remove it. */
export function topicRecords({ columns, upsertKey = [], steps }: Timeline): TopicRecord[] {
  const names = columns.map(({ name }) => name.toLowerCase());
  const keyColumns = upsertKey.map((name) => names.indexOf(name.toLowerCase()));
  const records: TopicRecord[] = [];
  const latest = new Map<string, TopicRecord>();
  for (const [index, { changes }] of steps.entries()) {
    for (const [change, { kind, row }] of changes.entries()) {
      const key = keyColumns.map((column) => row[column] ?? null);
      const record = { row, from: index + 1, change, offset: records.length, key, tombstone: !adds(kind) };
      const earlier = latest.get(JSON.stringify(key));
      if (earlier) earlier.until = record.from;
      latest.set(JSON.stringify(key), record);
      records.push(record);
    }
  }
  return records;
}

/** Sorted, so that two tables side by side line up. A row that enters and leaves in one step was never there to see. */
export function inRowOrder(lifetimes: readonly Lifetime[]): Lifetime[] {
  return lifetimes
    .filter(({ from, until }) => from !== until)
    .sort((a, b) => a.row.map((value, index) => compare(value, b.row[index] ?? null)).find(Boolean) ?? 0);
}

function compare(a: JsonValue, b: JsonValue): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const difference = Number(a) - Number(b);
  if (!Number.isNaN(difference)) return difference;
  return String(a) < String(b) ? -1 : Number(String(a) > String(b));
}
