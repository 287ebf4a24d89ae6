import { BIGINT } from '../../model/types.ts';
import { typeAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { cast } from '../expressions/cast.ts';
import { type AggregateCall, digest, type Expr, literal } from '../expressions/expr.ts';
import { project } from '../logical/build.ts';
import { idsOf, keep, newField, ref } from '../logical/fields.ts';
import type { Aggregation } from '../logical/relation.ts';
import { keyYieldedBy } from '../logical/relations/aggregate.ts';
import { fieldsOf } from '../logical/traverse.ts';
import { hasOneRowAtMost } from '../optimize/metadata/max-row-count.ts';
import type { Rule } from '../optimize/rewrite.ts';

/** Gathers the calls of one aggregate, each once. */
export class Calls {
  readonly #byDigest = new Map<string, Aggregation>();

  get aggregations(): Aggregation[] {
    return [...this.#byDigest.values()];
  }

  add(aggregate: AggregateCall): Expr {
    const { name, args, distinct, filter, type } = aggregate;
    const key = [name, distinct, ...args.map(digest), filter && digest(filter)].join();
    const known = this.#byDigest.get(key) ?? { field: newField(name, type), call: aggregate };
    this.#byDigest.set(key, known);
    return ref(known.field);
  }

  /** Another function, with the DISTINCT and the FILTER of `like`. */
  typed(name: string, args: readonly Expr[], like?: AggregateCall): Expr {
    const distinct = like?.distinct ?? false;
    const countsRows = name === 'COUNT' && !distinct && args.every(({ type }) => !type.nullable);
    return this.add({
      ...like,
      ...typeAggregate(name, countsRows ? [] : args, { distinct, mayBeEmpty: like?.type.nullable ?? false }),
      distinct,
    });
  }
}

function isSum({ call: { name } }: Aggregation): boolean {
  return name === 'SUM' || name === 'AVG';
}

export const markReducible: Rule = (relation) =>
  relation.kind === 'aggregate' && !relation.sets && !relation.isReducible && relation.aggregations.some(isSum)
    ? { ...relation, isReducible: true }
    : undefined;

/**
 * An aggregate with a SUM or an AVG can compute them from shared sums and counts, and then also takes the MIN or MAX of
 * a key from that key. A count of its own makes each row an update, even one that leaves the sum as it was.
 */
export const reduceFunctions: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate' || !aggregate.isReducible) return undefined;
  const [keys, calls] = [idsOf(aggregate.keys), new Calls()];

  const reduced = (written: AggregateCall): Expr => {
    const { name, args, type } = written;
    const key = keyYieldedBy(written, keys);
    if (key) return cast(key, type);
    if (name !== 'SUM' && name !== 'AVG') return calls.add(written);
    const part = (partName: string): Expr => calls.typed(partName, args, written);
    if (name === 'AVG') return cast(call('/', [cast(part('SUM'), type), part('COUNT')]), type);
    const total = part('SUM0');
    if (!type.nullable) return total;
    return call('CASE', [call('=', [part('COUNT'), literal(0n, BIGINT)]), literal(null, total.type), total]);
  };
  const results = aggregate.aggregations.map(({ field, call: written }) => ({ field, expr: reduced(written) }));
  const simpler = { ...aggregate, aggregations: calls.aggregations, isReducible: calls.aggregations.some(isSum) };
  if (simpler.aggregations.length === 0 && keys.size === 0) return undefined;
  const isNeedless = simpler.aggregations.length === 0 && !simpler.groupWindow && hasOneRowAtMost(simpler.input);
  return project(
    isNeedless ? simpler.input : simpler,
    fieldsOf(aggregate).map((field, i) => results[i - keys.size] ?? keep(field)),
  );
};
