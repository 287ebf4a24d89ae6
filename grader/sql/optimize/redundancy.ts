import { at } from '../../model/arrays.ts';
import { cast } from '../expressions/cast.ts';
import { columnsOf } from '../expressions/expr.ts';
import { project } from '../logical/build.ts';
import { fieldsOf, idsOf, keep } from '../logical/fields.ts';
import type { Aggregate, Join, Relation } from '../logical/relation.ts';
import { readBy } from '../logical/traverse.ts';
import { isUniqueOn, matchesOnce } from './uniqueness.ts';

// Operators that Flink drops because they cannot change the result. Their updates go with them.

/** The preserved side of an outer join, if nothing reads the other side. */
function onlySideRead(join: Join, needed: ReadonlySet<number>): Relation | undefined {
  if (join.type !== 'left' && join.type !== 'right') return undefined;
  const other = join.type === 'left' ? join.right : join.left;
  return fieldsOf(other).some(({ id }) => needed.has(id)) ? undefined : join[join.type];
}

/** What remains of an outer join that neither adds a column nor repeats a row. */
export function withoutJoin(join: Join, needed: ReadonlySet<number>): Relation | undefined {
  const side = onlySideRead(join, needed);
  return side && matchesOnce(join, join.type === 'left' ? 'right' : 'left') ? side : undefined;
}

/** An aggregate that ignores duplicates does not need an outer join that only repeats rows. */
export function withoutJoinBeneath(aggregate: Aggregate): Aggregate {
  const { input, aggregations, groupWindow } = aggregate;
  if (groupWindow || input.kind !== 'project' || input.input.kind !== 'join') return aggregate;
  const read = new Set(readBy(aggregate));
  const items = input.items.filter(({ field }) => read.has(field.id));
  if (!aggregations.every(({ call }) => call.distinct) || items.some(({ expr }) => expr.kind !== 'column'))
    return aggregate;
  const side = onlySideRead(input.input, new Set(items.flatMap(({ expr }) => columnsOf(expr))));
  return side ? withoutJoinBeneath({ ...aggregate, input: project(side, items) }) : aggregate;
}

/** Where each group has one row, its SUM, MIN and MAX are that row's values. */
export function isRedundant({ input, keys, aggregations, groupWindow }: Aggregate): boolean {
  const trivial = aggregations.every(({ call }) => ['SUM', 'MIN', 'MAX'].includes(call.name) && !call.filter);
  return !groupWindow && keys.length > 0 && trivial && isUniqueOn(input, idsOf(keys));
}

export function asProjection({ input, keys, aggregations }: Aggregate): Relation {
  const values = aggregations.map(({ field, call }) => ({ field, expr: cast(at(call.args, 0), field.type) }));
  return project(input, [...keys.map(keep), ...values]);
}
