// Rules that drop what cannot change the result. Its updates go with it.

import { at } from '../../../model/arrays.ts';
import { cast } from '../../expressions/cast.ts';
import { columnsOf } from '../../expressions/expr.ts';
import { project, select } from '../../logical/build.ts';
import { matchesOnce } from '../../logical/equalities.ts';
import { idsOf, keep, passedBy } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Aggregate } from '../../logical/relations/aggregate.ts';
import type { Join } from '../../logical/relations/join.ts';
import { fieldsOf, isUniqueOn, readBy } from '../../logical/traverse.ts';
import { calcOf, readByCalc, withCore } from '../calc.ts';
import { hasOneRowAtMost } from '../metadata/max-row-count.ts';
import type { Rule } from '../rewrite.ts';

function isPlain(relation: Relation): relation is Aggregate {
  return relation.kind === 'aggregate' && !relation.groupWindow && !relation.sets;
}

/** The DISTINCT that Flink never writes down. */
export const dropDistinct: Rule = (relation) => {
  if (!isPlain(relation) || relation.keys.length === 0 || relation.aggregations.length > 0) return undefined;
  const { input, keys } = relation;
  return hasOneRowAtMost(input) || isUniqueOn(input, idsOf(keys)) ? select(input, keys.map(keep)) : undefined;
};

/** Where each group has one row, its SUM, MIN and MAX are that row's values. */
export const dropAggregate: Rule = (relation) => {
  if (!isPlain(relation) || relation.keys.length === 0) return undefined;
  const { input, keys, aggregations } = relation;
  const trivial = aggregations.every(({ call }) => ['SUM', 'MIN', 'MAX'].includes(call.name) && !call.filter);
  if (!trivial || !isUniqueOn(input, idsOf(keys))) return undefined;
  const values = aggregations.map(({ field, call }) => ({ field, expr: cast(at(call.args, 0), field.type) }));
  return project(input, [...keys.map(keep), ...values]);
};

export const dropUnreadCalls: Rule = (relation) => {
  const calc = relation.kind === 'project' ? calcOf(relation) : undefined;
  if (calc?.core.kind !== 'aggregate' || calc.core.sets) return undefined;
  const [aggregate, needed] = [calc.core, readByCalc(calc)];
  const read = aggregate.aggregations.filter(({ field }) => needed.has(field.id));
  const aggregations = read.length === 0 && aggregate.keys.length === 0 ? aggregate.aggregations.slice(0, 1) : read;
  if (aggregations.length === aggregate.aggregations.length) return undefined;
  return withCore(relation, {
    ...aggregate,
    aggregations,
  });
};

/** The preserved side of an outer join, if nothing reads the other side. */
function onlySideRead(join: Join, needed: readonly number[]): Relation | undefined {
  if (join.type !== 'left' && join.type !== 'right') return undefined;
  const other = idsOf(fieldsOf(join.type === 'left' ? join.right : join.left));
  return needed.some((id) => other.has(id)) ? undefined : join[join.type];
}

/** An outer join that neither adds a column nor repeats a row. */
export const dropJoin: Rule = (above) => {
  if (above.kind !== 'project' || above.input.kind !== 'join') return undefined;
  const join = above.input;
  const side = onlySideRead(
    join,
    above.items.flatMap(({ expr }) => columnsOf(expr)),
  );
  return side && matchesOnce(join, join.type === 'left' ? 'right' : 'left') ? project(side, above.items) : undefined;
};

/** An aggregate that ignores duplicates does not need an outer join that only repeats rows. */
export const dropJoinBeneathDistinct: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate' || aggregate.groupWindow) return undefined;
  if (!aggregate.aggregations.every(({ call }) => call.distinct)) return undefined;
  const { items, conditions, core } = calcOf(aggregate.input);
  const read = new Set(readBy(aggregate));
  const operands = items.filter(({ field }) => read.has(field.id));
  const passed = operands.flatMap((item) => passedBy(item) ?? []);
  if (core.kind !== 'join' || conditions.length > 0 || passed.length < operands.length) return undefined;
  const side = onlySideRead(core, passed);
  return side && { ...aggregate, input: project(side, operands) };
};
