import type { Spec } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import { compareRows } from '../model/compare-rows.ts';
import { messageOf, UsageError } from '../model/errors.ts';
import { eventsKey } from '../model/events-key.ts';
import { Random } from '../model/random.ts';
import { Recent } from '../model/recent.ts';
import type { InputEvent } from '../model/table.ts';
import { compareValues, type Row } from '../model/values.ts';
import type { BatchQuery, Storage } from './batch-query.ts';
import { hasReplies, keptReply } from './kept.ts';
import { MAX_CACHED_ANSWERS } from './limits.ts';
import { inspectBatch } from './model.ts';

const batches = new WeakMap<Spec, Batch>();

/**
 * DuckDB's answer on an input, in the spec's output columns and conformed to their types. It is computed once for the
 * same event objects in the same order. A `batch` that fails or runs away rejects with a `UsageError`.
 */
export function batchAnswer(spec: Spec, events: readonly InputEvent[]): Promise<readonly Row[]> {
  return batchOf(spec).answer(events, 0);
}

/** DuckDB starts on a thread of its own, so whoever will need it can go on meanwhile. */
export async function expectBatch({ batch }: Spec): Promise<void> {
  if (!hasReplies(batch)) (await import('./database.ts')).startSoon();
}

/** `batchAnswer` on an input of our own making, such as a part of a scenario. `batch` may fail there, and is not at fault. */
export function batchAnswerIfAny(spec: Spec, events: readonly InputEvent[]): Promise<readonly Row[] | undefined> {
  return batchAnswer(spec, events).catch(unlessItFailed);
}

/** As they arrived, backwards, sorted both ways, and then shuffled. */
const STORAGES: readonly Storage[] = [
  (rows) => rows,
  (rows) => rows.reverse(),
  (rows) => rows.sort(compareValues),
  (rows) => rows.sort(compareValues).reverse(),
  ...Array.from(
    { length: 12 },
    (_, seed): Storage =>
      (rows) =>
        new Random(`${seed}`).shuffled(rows),
  ),
];
const PLAIN_STORAGES = 4;

/** Whether `batch` gives one result however its rows are stored. A tie that it leaves open gives several. */
export async function batchIsSettled(spec: Spec, events: readonly InputEvent[]): Promise<boolean> {
  const usual = await batchAnswerIfAny(spec, events);
  // DuckDB ranks rows in a heap, where the order of storage does not simply decide a tie.
  const storages = (await inspectBatch(spec.batch)).windows.length > 0 ? STORAGES.length : PLAIN_STORAGES;
  for (let storage = 1; usual && storage < storages; storage++) {
    const other = await batchOf(spec).answer(events, storage).catch(unlessItFailed);
    if (!other || compareRows(usual, other, spec.output.columns)) return false;
  }
  return usual !== undefined;
}

function unlessItFailed(error: unknown): undefined {
  if (!(error instanceof UsageError)) throw error;
}

function batchOf(spec: Spec): Batch {
  const batch = batches.get(spec) ?? new Batch(spec);
  batches.set(spec, batch);
  return batch;
}

class Batch {
  readonly #spec: Spec;
  readonly #answers = new Recent<Promise<Row[]>>(MAX_CACHED_ANSWERS);
  #query: BatchQuery | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spec: Spec) {
    this.#spec = spec;
  }

  answer(events: readonly InputEvent[], storage: number): Promise<Row[]> {
    // What follows the last row shows in no relation but the clock.
    const end = /\b_clock\b/i.test(this.#spec.batch)
      ? events.length
      : events.findLastIndex(({ type }) => type === 'row') + 1;
    const input = end === events.length ? events : events.slice(0, end);
    const key = `${storage} ${eventsKey(input)}`;
    return this.#answers.get(key) ?? this.#answers.set(key, this.#keptOrAsked(input, storage));
  }

  async #keptOrAsked(events: readonly InputEvent[], storage: number): Promise<Row[]> {
    const { batch, tables, output, batchLocation = 'spec.yaml' } = this.#spec;
    const reply = await keptReply(batch, [tables, output.columns, storage, events], () =>
      this.#enqueue(events, at(STORAGES, storage)).catch(overflowOrThrow),
    ).catch(messageOf);
    if (typeof reply !== 'string') return reply;
    throw new UsageError(`${batchLocation}: The \`batch\` query failed in DuckDB. ${reply}`);
  }

  #enqueue(events: readonly InputEvent[], store: Storage): Promise<Row[]> {
    const answer = this.#queue.then(async () => {
      this.#query ??= await (await import('./batch-query.ts')).prepareBatch(this.#spec);
      return this.#query(events, store);
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }
}

/** A value that does not fit fails on every run, so that is a reply to keep. A lack of time or memory may pass. */
function overflowOrThrow(error: unknown): string {
  if (/(Out of Range|Conversion) Error/.test(messageOf(error))) return messageOf(error);
  throw error;
}
