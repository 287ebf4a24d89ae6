import type { Spec } from '../course/exercise.ts';
import { UsageError } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { Row } from '../model/values.ts';
import type { BatchQuery } from './batch-query.ts';
import { MAX_CACHED_ANSWERS } from './limits.ts';

const batches = new WeakMap<Spec, Batch>();

/**
 * DuckDB's answer on an input, in the spec's output columns and conformed to their types. It is computed once for the
 * same event objects in the same order. A `batch` that fails or runs away rejects with a `UsageError`.
 */
export function batchAnswer(spec: Spec, events: readonly InputEvent[]): Promise<readonly Row[]> {
  const batch = batches.get(spec) ?? new Batch(spec);
  batches.set(spec, batch);
  return batch.answer(events);
}

/** The same on an input of our own making, such as a part of a scenario. `batch` may fail there, and is not at fault. */
export function batchAnswerIfAny(spec: Spec, events: readonly InputEvent[]): Promise<readonly Row[] | undefined> {
  return batchAnswer(spec, events).catch((error: unknown) => {
    if (error instanceof UsageError) return undefined;
    throw error;
  });
}

class Batch {
  readonly #spec: Spec;
  readonly #answers = new Map<string, Promise<Row[]>>();
  readonly #ids = new WeakMap<InputEvent, number>();
  #nextId = 0;
  #query: BatchQuery | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spec: Spec) {
    this.#spec = spec;
  }

  answer(events: readonly InputEvent[]): Promise<Row[]> {
    // What follows the last row shows in no relation.
    const input = events.slice(0, events.findLastIndex(({ type }) => type === 'row') + 1);
    const key = input.map((event) => this.#idOf(event)).join();
    const answer = this.#answers.get(key) ?? this.#enqueue(input);
    // The map is in order of last use, so that the scenarios which every student meets stay in it.
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (this.#answers.size > MAX_CACHED_ANSWERS) this.#answers.delete(this.#answers.keys().next().value ?? '');
    return answer;
  }

  #idOf(event: InputEvent): number {
    const id = this.#ids.get(event) ?? this.#nextId++;
    this.#ids.set(event, id);
    return id;
  }

  #enqueue(events: readonly InputEvent[]): Promise<Row[]> {
    const answer = this.#queue.then(() => this.#run(events));
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  async #run(events: readonly InputEvent[]): Promise<Row[]> {
    const { prepareBatch } = await import('./batch-query.ts');
    try {
      this.#query ??= await prepareBatch(this.#spec);
      return await this.#query(events);
    } catch (error) {
      this.#query = undefined;
      const reason = error instanceof Error ? error.message : String(error);
      throw new UsageError(
        `${this.#spec.batchLocation ?? 'spec.yaml'}: The \`batch\` query failed in DuckDB. ${reason}`,
      );
    }
  }
}
