import { at, partition } from '../../../model/arrays.ts';
import { BIGINT, notNull } from '../../../model/types.ts';
import { call } from '../../expressions/calls.ts';
import { columnsOf, type Expr, literal } from '../../expressions/expr.ts';
import { project } from '../../logical/build.ts';
import { keep, newField, ref } from '../../logical/fields.ts';
import type { Aggregation, Field, Ids, Relation } from '../../logical/relation.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';

/** Grouping sets become one aggregate, which gets each row once for every set, with that set's number as a further key. */
export const expandGroupingSets: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate' || !aggregate.sets) return undefined;
  const { input, keys } = aggregate;
  const sets = inEmissionOrder(aggregate.sets, fieldsOf(input));
  const number = newField('$e', notNull(BIGINT));
  const [always, optional] = partition(keys, ({ id }) => sets.every((set) => set.has(id)));
  const copies = optional.map(({ name, type }) => newField(name, type));
  const variants = sets.map((set, i) => [
    ...optional.map((key) => (set.has(key.id) ? ref(key) : literal(null, key.type))),
    literal(BigInt(i), BIGINT),
  ]);
  const [groupings, aggregations] = partition(aggregate.aggregations, ({ call }) => call.name === 'GROUPING');
  const expanded: Relation = {
    ...aggregate,
    input: { kind: 'expand', input, added: [...copies, number], variants },
    keys: [...keys.map((key) => (always.includes(key) ? key : at(copies, optional.indexOf(key)))), number],
    sets: undefined,
    setNumber: number,
    aggregations,
  };
  const items = fieldsOf(aggregate).map((field) => {
    const grouping = groupings.find((each) => each.field === field);
    if (grouping) return { field, expr: groupingBits(grouping, sets, number) };
    return optional.includes(field) ? { field, expr: ref(at(copies, optional.indexOf(field))) } : keep(field);
  });
  return project(expanded, items);
};

/** The order in which Flink emits a row to the sets: a set before its subsets, and otherwise by the positions of their keys. */
function inEmissionOrder(sets: readonly Ids[], input: readonly Field[]): Ids[] {
  const positions = (set: Ids): number[] => input.flatMap(({ id }, position) => (set.has(id) ? [position] : []));
  const contains = (a: Ids, b: Ids): number => Number([...b].every((id) => a.has(id)));
  const byPositions = (a: readonly number[], b: readonly number[]): number =>
    a.map((key, i) => key - (b[i] ?? key)).find(Boolean) ?? 0;
  return sets.toSorted((a, b) => contains(b, a) - contains(a, b) || byPositions(positions(a), positions(b)));
}

/** One bit for each argument, set where the row's grouping set leaves that key out. */
function groupingBits({ call: { args } }: Aggregation, sets: readonly Ids[], number: Field): Expr {
  const ids = args.flatMap(columnsOf);
  const bits = sets.map((set) =>
    literal(
      ids.reduce((sum, id) => 2n * sum + (set.has(id) ? 0n : 1n), 0n),
      BIGINT,
    ),
  );
  const isSet = (i: number): Expr => call('=', [ref(number), literal(BigInt(i), BIGINT)]);
  return call(
    'CASE',
    bits.flatMap((value, i) => (i < bits.length - 1 ? [isSet(i), value] : [value])),
  );
}
