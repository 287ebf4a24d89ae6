import { BIGINT } from '../../../model/types.ts';
import { typeAggregate } from '../../expressions/aggregates/index.ts';
import { call } from '../../expressions/calls.ts';
import { cast } from '../../expressions/cast.ts';
import { type AggregateCall, digest, type Expr, literal } from '../../expressions/expr.ts';
import { project } from '../../logical/build.ts';
import { fieldsOf, idsOf, keep, newField, ref } from '../../logical/fields.ts';
import type { Aggregation } from '../../logical/relation.ts';

import type { Rule } from '../rewrite.ts';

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
      ...typeAggregate(name, countsRows ? [] : args, { distinct, mayBeEmpty: false }),
      distinct,
    });
  }
}

export function isSum({ call: { name } }: Aggregation): boolean {
  return name === 'SUM' || name === 'AVG';
}

const SAME_AS_KEY = ['AVG', 'MIN', 'MAX', 'FIRST_VALUE', 'LAST_VALUE'];

/**
 * An aggregate with a SUM or an AVG can compute them from shared sums and counts, and then also takes the MIN or MAX of
 * a key from that key. A count of its own makes each row an update, even one that leaves the sum as it was.
 */
export const reduceFunctions: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate') return undefined;
  if (!aggregate.hadSum && !aggregate.aggregations.some(isSum)) return undefined;
  const [keys, calls] = [idsOf(aggregate.keys), new Calls()];

  const reduced = (written: AggregateCall): Expr => {
    const { name, args, filter, type } = written;
    const [operand] = args;
    if (SAME_AS_KEY.includes(name) && !filter && operand?.kind === 'column' && keys.has(operand.index))
      return cast(operand, type);
    if (name !== 'SUM' && name !== 'AVG') return calls.add(written);
    const [total, count] = [calls.typed('SUM0', args, written), (): Expr => calls.typed('COUNT', args, written)];
    const isNone = (): Expr => call('=', [count(), literal(0n, BIGINT)]);
    const sum = type.nullable ? call('CASE', [isNone(), literal(null, total.type), total]) : total;
    return name === 'SUM' ? sum : cast(call('/', [cast(sum, type), count()]), type);
  };
  const results = aggregate.aggregations.map(({ field, call: written }) => ({ field, expr: reduced(written) }));
  const simpler = { ...aggregate, aggregations: calls.aggregations, hadSum: false };
  if (simpler.aggregations.length === 0 && keys.size === 0) return undefined;
  return project(
    simpler,
    fieldsOf(aggregate).map((field, i) => results[i - keys.size] ?? keep(field)),
  );
};
