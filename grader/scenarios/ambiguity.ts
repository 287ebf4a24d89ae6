import { adds } from '../model/change.ts';
import { keyColumns } from '../model/fold.ts';
import { type InputEvent, NO_WATERMARK, type Table } from '../model/table.ts';
import { formatTimestamp } from '../model/time.ts';
import { pick, type Row, rowKey, sameRow } from '../model/values.ts';
import { eventTimeOf } from '../sql/tables.ts';

export interface Ambiguity {
  /** Counts from 1. */
  readonly event: number;
  /** `disorder` is what a scenario may ask for. `invalid` is no changelog at all. */
  readonly kind: 'disorder' | 'invalid';
  /** The reason and the fix. */
  readonly message: string;
}

type Problem = Omit<Ambiguity, 'event'>;
type RowEvent = Extract<InputEvent, { type: 'row' }>;

/** The first event that leaves an input with no single right answer. With `disorder`, only an invalid one counts. */
export function findAmbiguity(
  tables: readonly Table[],
  events: readonly InputEvent[],
  disorder: boolean = false,
): Ambiguity | undefined {
  const histories = new Map(tables.map((table) => [table.name, new History(table)]));
  for (const [index, event] of events.entries()) {
    if (event.type === 'wait') continue;
    const history = histories.get(event.table);
    if (event.type === 'watermark') {
      history?.advance(event.time);
      continue;
    }
    const problem = history?.invalid(event) ?? (disorder ? undefined : history?.disordered(event));
    if (problem) return { event: index + 1, ...problem };
    history?.add(event);
  }
  return undefined;
}

/** What one table has received so far. */
class History {
  readonly #table: Table;
  readonly #key: readonly number[] | undefined;
  readonly #timeOf: (row: Row) => number | null;
  /** The rows that are there, by key, or by all their values. */
  readonly #live = new Map<string, { row: Row; count: number }>();
  /** The time of each key's last version or delete. */
  readonly #versions = new Map<string, number>();
  #watermark = NO_WATERMARK;

  constructor(table: Table) {
    this.#table = table;
    this.#key = keyColumns(table.columns, table.primaryKey);
    this.#timeOf = table.watermark ? eventTimeOf(table) : () => null;
  }

  advance(watermark: number): void {
    this.#watermark = Math.max(this.#watermark, watermark);
  }

  add({ kind, row }: RowEvent): void {
    const id = this.#identify(row);
    const others = this.#key ? 0 : (this.#live.get(id)?.count ?? 0);
    const count = others + (adds(kind) ? 1 : -1);
    if (count > 0) this.#live.set(id, { row, count });
    else this.#live.delete(id);
    const time = this.#timeOf(row);
    if (time === null) return;
    if (this.#key && kind !== '-U') this.#versions.set(id, time);
    this.advance(time - (this.#table.watermark?.delay ?? 0));
  }

  invalid({ kind, row }: RowEvent): Problem | undefined {
    const { name, source, watermark, declaredByStudent } = this.#table;
    const invalid = (message: string): Problem => ({ kind: 'invalid', message });
    const there = this.#live.get(this.#identify(row));
    if (source === 'append' ? kind !== '+I' : source === 'upsert' && kind === '-U') {
      return invalid(
        `\`${name}\` is an ${source} table, so it has no ${kind}. Change the kind, or the table's source.`,
      );
    }
    if (kind === '-D' && declaredByStudent) {
      return invalid(`The student declares \`${name}\`, perhaps as an append table, so it can have no -D. Remove it.`);
    }
    if (watermark && this.#timeOf(row) === null) {
      return invalid(`This row of \`${name}\` has no event time, which stops a job on Flink. Give it one.`);
    }
    if (source === 'upsert' || source === 'lookup') return undefined;
    if (adds(kind)) {
      if (!this.#key || !there) return undefined;
      return invalid(`\`${name}\` already holds a row with this key. Retract that row first, or change the key.`);
    }
    // A versioned table's delete carries its own time.
    if (there && (sameRow(there.row, row) || (kind === '-D' && watermark))) return undefined;
    return invalid(
      `This ${kind} retracts a row that \`${name}\` does not hold. Repeat the row exactly as it was added.`,
    );
  }

  disordered({ kind, row }: RowEvent): Problem | undefined {
    const time = this.#timeOf(row);
    if (time === null || kind === '-U') return undefined;
    const { name } = this.#table;
    const laterThan = (limit: number, reason: string): Problem => ({
      kind: 'disorder',
      message: `${reason} Give it a time after ${formatTimestamp(limit)}, or say \`disorder: true\`.`,
    });
    const version = this.#versions.get(this.#identify(row));
    if (version !== undefined && time <= version) {
      const what = kind === '-D' ? 'delete' : 'version';
      return laterThan(version, `This ${what} is no later than the last version of its key in \`${name}\`.`);
    }
    if (time > this.#watermark) return undefined;
    return laterThan(
      this.#watermark,
      `This row is at or behind the watermark of \`${name}\`, so right answers differ.`,
    );
  }

  #identify(row: Row): string {
    return rowKey(this.#key ? pick(row, this.#key) : row);
  }
}
