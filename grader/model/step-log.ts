// As objects, a step takes some 300 bytes, which the garbage collector copies again and again. So a long replay keeps
// its steps in columns, and makes objects of them only for whoever asks.
import { at } from './arrays.ts';
import { type Change, ROW_KINDS, type RowKind } from './change.ts';
import { PackedList, PackedRows } from './packed-list.ts';
import type { Step, Trace } from './trace.ts';
import type { Row } from './values.ts';

const logs = new WeakMap<Trace, StepLog>();

/** The same as `trace.steps`, but one at a time, so that a packed trace stays small. */
export function stepsOf(trace: Trace): Iterable<Step> {
  return logs.get(trace) ?? trace.steps;
}

/** The steps of one replay, from its first event to the end of input. */
export class StepLog {
  readonly #kinds = new PackedList();
  readonly #rows = new PackedRows();
  /** For each step, how many changes there are by its end. */
  readonly #ends = new PackedList();
  /** The steps at which a watermark moved, and each table's from the first move that names it. */
  readonly #moves = new PackedList();
  readonly #watermarks = new Map<string, { readonly firstMove: number; readonly times: PackedList }>();
  readonly #notes = new Map<number, Partial<Step>>();
  #latest: Step['watermarks'] | undefined;

  add(kind: RowKind, row: Row): void {
    this.#kinds.push(kind === '+I' ? 0 : kind === '-U' ? 1 : kind === '+U' ? 2 : 3);
    this.#rows.push(row);
  }

  /** Ends a step, with the changes added since the last. `notes` has its other fields, such as a late row. */
  close(watermarks: Step['watermarks'], notes?: Partial<Step>): void {
    if (notes) this.#notes.set(this.#ends.length, notes);
    if (watermarks !== this.#latest) this.#move(watermarks);
    this.#ends.push(this.#rows.length);
  }

  *[Symbol.iterator](): Iterator<Step> {
    let [change, move, watermarks] = [0, 0, {}];
    for (let index = 0; index < this.#ends.length; index++) {
      const changes: Change[] = [];
      for (const end = this.#ends.at(index) as number; change < end; change++) {
        changes.push({ kind: at(ROW_KINDS, this.#kinds.at(change) as number), row: this.#rows.at(change) });
      }
      if (move < this.#moves.length && this.#moves.at(move) === index) watermarks = this.#watermarksAt(move++);
      const event = index + 1 < this.#ends.length ? index + 1 : 'end';
      const notes = this.#notes.get(index);
      yield notes ? { ...notes, event, changes, watermarks } : { event, changes, watermarks };
    }
  }

  /** A trace that unpacks its `steps` when they are first read. */
  traceWith(rest: Omit<Trace, 'steps'>): Trace {
    let unpacked: Step[] | undefined;
    const steps = (): Step[] => (unpacked ??= [...this]);
    const trace = Object.defineProperty({ ...rest }, 'steps', { get: steps, enumerable: true }) as Trace;
    logs.set(trace, this);
    return trace;
  }

  /** A table that has a watermark keeps one. */
  #move(watermarks: Step['watermarks']): void {
    this.#latest = watermarks;
    for (const table in watermarks) {
      let known = this.#watermarks.get(table);
      if (!known) {
        known = { firstMove: this.#moves.length, times: new PackedList() };
        this.#watermarks.set(table, known);
      }
      known.times.push(watermarks[table] as number);
    }
    this.#moves.push(this.#ends.length);
  }

  #watermarksAt(move: number): Step['watermarks'] {
    const watermarks: Record<string, number> = {};
    for (const [table, { firstMove, times }] of this.#watermarks) {
      if (firstMove <= move) watermarks[table] = times.at(move - firstMove) as number;
    }
    return watermarks;
  }
}
