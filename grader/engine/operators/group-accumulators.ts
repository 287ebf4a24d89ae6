import { total } from '../../model/arrays.ts';
import type { Row, Value } from '../../model/values.ts';
import type { Accumulator } from '../../sql/expressions/aggregates/accumulator.ts';
import { type AggregateCall, columnsOf } from '../../sql/expressions/expr.ts';
import { isInsertOnly } from '../../sql/plan/node.ts';
import type { GroupAggregateNode } from '../../sql/plan/nodes/group-aggregate.ts';
import { Aggregates } from '../runtime/aggregates.ts';
import type { Compiler } from '../runtime/compiler.ts';
import { type Key, type KeySelector, keySelector } from '../runtime/rows.ts';
import type { VirtualClock } from '../runtime/virtual-clock.ts';

/** A group's accumulators, with the two ways in which GROUP BY departs from the plain ones. */
export function groupAggregates(node: GroupAggregateNode, compiler: Compiler, clock: VirtualClock): () => Aggregates {
  const retracts = !isInsertOnly(node.input);
  const factories = node.aggregates.map((call, index): (() => Accumulator) => {
    if (node.ignoreRetractions?.includes(index)) {
      const create = compiler.accumulator(call, false);
      return () => new IgnoringRetractions(create());
    }
    if (!call.distinct || node.ttl === 0) return compiler.accumulator(call, retracts);
    const create = compiler.accumulator({ ...call, distinct: false }, retracts);
    const rules = { call, keyOf: keySelector(call.args.flatMap(columnsOf)), retracts, clock, ttl: node.ttl };
    return () => new ExpiringDistinct(create(), rules);
  });
  return () => new Aggregates(factories.map((create) => create()));
}

abstract class Wrapper implements Accumulator {
  protected readonly inner: Accumulator;

  constructor(inner: Accumulator) {
    this.inner = inner;
  }

  get size(): number {
    return this.inner.size;
  }

  add(row: Row): void {
    this.inner.add(row);
  }

  abstract retract(row: Row): void;

  merge(): void {
    throw new Error('Groups are never merged');
  }

  value(): Value {
    return this.inner.value();
  }
}

/** For a MAX over values that only rise, which must not dip between a `-U` and its `+U`. */
class IgnoringRetractions extends Wrapper {
  retract(): void {}
}

interface DistinctRules {
  readonly call: AggregateCall;
  readonly keyOf: KeySelector;
  readonly retracts: boolean;
  readonly clock: VirtualClock;
  readonly ttl: number;
}

/** DISTINCT under a TTL. Each value seen expires on its own while its group lives on, and then counts again. */
class ExpiringDistinct extends Wrapper {
  readonly #rules: DistinctRules;
  readonly #seen = new Map<Key, { readonly count: number; readonly expires: number }>();

  constructor(inner: Accumulator, rules: DistinctRules) {
    super(inner);
    this.#rules = rules;
  }

  override get size(): number {
    return this.inner.size + total(this.#seen.values(), ({ expires }) => (expires > this.#rules.clock.now ? 1 : 0));
  }

  override add(row: Row): void {
    if (this.#change(row, 1) === 0) this.inner.add(row);
  }

  retract(row: Row): void {
    if (this.#change(row, -1) === 1) this.inner.retract(row);
  }

  /** Returns how often the row's value had been seen, or undefined if the FILTER leaves the row out. */
  #change(row: Row, change: number): number | undefined {
    const { call, keyOf, retracts, clock, ttl } = this.#rules;
    if (call.filter && columnsOf(call.filter).some((column) => row[column] !== true)) return undefined;
    const key = keyOf(row);
    const seen = this.#seen.get(key);
    const before = seen && seen.expires > clock.now ? seen.count : 0;
    if (before + change === 0) this.#seen.delete(key);
    // With no retractions Flink keeps no count, so a repeat is no write.
    else if (retracts || before === 0) this.#seen.set(key, { count: before + change, expires: clock.now + ttl });
    return before;
  }
}
