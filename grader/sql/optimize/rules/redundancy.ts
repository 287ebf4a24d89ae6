// Rules that drop what cannot change the result. Its updates go with it.
import { at } from '../../../model/arrays.ts';
import { cast } from '../../expressions/cast.ts';
import { columnsOf, type Expr } from '../../expressions/expr.ts';
import { project, select, trim } from '../../logical/build.ts';
import { fieldsOf, idsOf, inline, keep, nullable, passedBy, ref } from '../../logical/fields.ts';
import type { Aggregate, Field, Item, Join, Relation } from '../../logical/relation.ts';
import { readBy } from '../../logical/traverse.ts';
import { calcOf, readByCalc, withCore } from '../calc.ts';
import { computedCount } from '../cost/cost.ts';
import { hasOneRowAtMost, isUniqueOn, matchesOnce } from '../metadata/uniqueness.ts';
import type { Rule } from '../rewrite.ts';
import { typedBy } from './filters.ts';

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

/**
 * Flink goes on carrying the argument of a call that it dropped, and the updates of that column still count. It drops
 * only a whole projection, of which the aggregate reads bare columns, and only where that saves work.
 */
export const dropOperands: Rule = (aggregate) => withoutProjection(aggregate, false);

/** The aggregate right on its projection's input. `pays` is set where the saving is known. */
export function withoutProjection(aggregate: Relation, pays: boolean): Relation | undefined {
  if (aggregate.kind !== 'aggregate' || aggregate.input.kind !== 'project') return undefined;
  const { input, items } = aggregate.input;
  const read = new Set(readBy(aggregate));
  const operands = items.filter(({ field }) => read.has(field.id));
  if (operands.some((item) => passedBy(item) === undefined)) return undefined;
  const keys = operands.filter(({ field }) => aggregate.keys.some(({ id }) => id === field.id));
  const repeatsKey = new Set(keys.map(passedBy)).size < keys.length;
  const passed = new Set(items.map(passedBy));
  const narrows = fieldsOf(input).some(({ id }) => !passed.has(id));
  if (repeatsKey && aggregate.sets) return undefined;
  if (!pays && narrows && !repeatsKey && computedCount(items) === 0) return undefined;

  // Flink has copied the projection's columns beneath a filter or a watermark.
  const watermark = input.kind === 'scan' ? input.source.watermark : undefined;
  const times = fieldsOf(input).filter(({ name }) => name === watermark?.column);
  const carried = new Set([...readByCalc(calcOf(aggregate.input)), ...idsOf(times)]);
  const source = input.kind === 'filter' || watermark ? trim(input, carried) : input;
  return withOperands(aggregate, operands, source);
}

/** The aggregate over the fields that its operands pass on. */
function withOperands(aggregate: Aggregate, operands: readonly Item[], input: Relation): Relation {
  const moved = (expr: Expr): Expr => inline(expr, operands);
  const sourceOf = (field: Field): Field[] =>
    fieldsOf(input).filter(({ id }) => columnsOf(moved(ref(field))).includes(id));
  const { groupWindow, sets } = aggregate;
  const keys = aggregate.keys.flatMap((key) =>
    sourceOf(key).map((field) => (key.type.nullable ? nullable(field) : field)),
  );
  const direct: Aggregate = {
    ...aggregate,
    input,
    keys: [...new Map(keys.map((key) => [key.id, key])).values()],
    sets: sets?.map((set) => idsOf(aggregate.keys.filter(({ id }) => set.has(id)).flatMap(sourceOf))),
    aggregations: aggregate.aggregations.map(({ field, call }) => ({
      field,
      call: { ...call, args: call.args.map(moved), ...(call.filter && { filter: moved(call.filter) }) },
    })),
    groupWindow: groupWindow && { ...groupWindow, time: at(sourceOf(groupWindow.time), 0) },
  };
  return project(
    direct,
    fieldsOf(aggregate).map((field) => ({ field, expr: typedBy(direct)(moved(ref(field))) })),
  );
}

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
