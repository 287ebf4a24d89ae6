// As objects, a step takes some 300 bytes, which the garbage collector copies again and again. So a long replay keeps
// its steps in columns, and makes objects of them only for whoever asks.
import { at } from './arrays.ts';
import { type Change, ROW_KINDS } from './change.ts';
import { type Packed, packColumn, packNumbers } from './packed-values.ts';
import type { Step, Trace } from './trace.ts';
import type { Row, Value } from './values.ts';

/** Few enough that the steps of a block die young. */
const BLOCK_STEPS = 1024;

/** The fields that every step has: `event`, `changes` and `watermarks`. */
const PLAIN_FIELDS = 3;

const logs = new WeakMap<Trace, StepLog>();

/** The same as `trace.steps`, but one at a time, so that a packed trace stays small. */
export function stepsOf(trace: Trace): Iterable<Step> {
  return logs.get(trace) ?? trace.steps;
}

/** The steps of one replay, from its first event on. */
export class StepLog {
  readonly #blocks: Block[] = [];
  #open: Step[] = [];

  push(step: Step): void {
    // The last step, which is the end of input, is never packed.
    if (this.#open.length === BLOCK_STEPS) {
      this.#blocks.push(new Block(this.#open));
      this.#open = [];
    }
    this.#open.push(step);
  }

  *[Symbol.iterator](): Iterator<Step> {
    for (const [index, block] of this.#blocks.entries()) yield* block.steps(index * BLOCK_STEPS + 1);
    yield* this.#open;
  }

  /** A trace that unpacks its `steps` when they are first read. */
  traceWith(rest: Omit<Trace, 'steps'>): Trace {
    let unpacked: Step[] | undefined;
    const steps = (): Step[] => (unpacked ??= [...this]);
    const trace = Object.defineProperty({ ...rest }, 'steps', { get: steps, enumerable: true }) as Trace;
    logs.set(trace, this);
    return trace;
  }
}

class Block {
  /** Steps that hold more than changes and watermarks, such as a late row, stay as they are. */
  readonly #whole = new Map<number, Step>();
  readonly #counts: Packed<number>;
  readonly #kinds: Uint8Array;
  readonly #columns: Packed<Value>[];
  /** NaN where the table has none yet. */
  readonly #watermarks: [table: string, times: Packed<number>][];

  constructor(steps: readonly Step[]) {
    const counts = new Float64Array(steps.length);
    const [kinds, rows]: [number[], Row[]] = [[], []];
    steps.forEach((step, index) => {
      if (Object.keys(step).length > PLAIN_FIELDS) this.#whole.set(index, step);
      else {
        counts[index] = step.changes.length;
        for (let nth = 0; nth < step.changes.length; nth++) {
          const { kind, row } = step.changes[nth] as Change;
          kinds.push(ROW_KINDS.indexOf(kind));
          rows.push(row);
        }
      }
    });
    this.#counts = packNumbers(counts);
    this.#kinds = new Uint8Array(kinds);
    this.#columns = (rows[0] ?? []).map((_, column) => packColumn(rows, column));
    // A table that has a watermark keeps one, so the last step names them all.
    this.#watermarks = Object.keys(at(steps, steps.length - 1).watermarks).map((table) => [
      table,
      packNumbers(new Float64Array(steps.map(({ watermarks }) => watermarks[table] ?? Number.NaN))),
    ]);
  }

  *steps(firstEvent: number): Iterable<Step> {
    let next = 0;
    for (let index = 0; index < BLOCK_STEPS; index++) {
      const changes: Change[] = [];
      for (const end = next + this.#counts(index); next < end; next++) changes.push(this.#change(next));
      const watermarks: Record<string, number> = {};
      for (const [table, times] of this.#watermarks) if (!Number.isNaN(times(index))) watermarks[table] = times(index);
      yield this.#whole.get(index) ?? { event: firstEvent + index, changes, watermarks };
    }
  }

  #change(index: number): Change {
    return { kind: at(ROW_KINDS, this.#kinds[index] as number), row: this.#columns.map((column) => column(index)) };
  }
}
