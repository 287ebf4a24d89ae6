import { at, distinctBy } from '../../model/arrays.ts';
import type { Expr } from '../expressions/expr.ts';
import { columnsOf } from '../expressions/expr.ts';
import { project, trim } from '../logical/build.ts';
import { idsOf, inline, nullable, passedBy, readsOnly, ref } from '../logical/fields.ts';
import type { Field, Item, Relation } from '../logical/relation.ts';
import type { Aggregate } from '../logical/relations/aggregate.ts';
import { fieldsOf, readBy } from '../logical/traverse.ts';
import { calcOf, readByCalc } from '../optimize/calc.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { typedBy } from '../optimize/rules/filters.ts';
import { computedCount, TOLERANCE } from './flink-cost.ts';
import { estimated, guessed } from './selectivity-estimator.ts';

/**
 * Flink goes on carrying the argument of a call that it dropped, and the updates of that column still count. It drops
 * only a whole projection, of which the aggregate reads bare columns, and only where that saves work.
 */
export const dropOperands: Rule = (aggregate) => withoutProjection(aggregate, false);

/** Grouping sets lose their projection before they are expanded, or not at all. */
export const dropOperandsOfSets: Rule = (aggregate) =>
  aggregate.kind === 'aggregate' && aggregate.sets ? dropOperands(aggregate) : undefined;

/** A filter on the keys of grouping sets can look stricter right above a watermark, so Flink drops the projection there. */
export const widenBeneathSets: Rule = (above) => {
  if (above.kind !== 'filter' || above.input.kind !== 'aggregate' || !above.input.sets) return undefined;
  const { input: projection, keys } = above.input;
  if (projection.kind !== 'project' || projection.input.kind !== 'scan' || !projection.input.source.watermark)
    return undefined;
  const conditions = above.conditions.filter((condition) => readsOnly(condition, idsOf(keys)));
  const pays = conditions.length > 0 && guessed(conditions) < estimated(conditions, () => undefined) * (1 - TOLERANCE);
  const input = pays ? withoutProjection(above.input, true) : undefined;
  return input && { ...above, input };
};

/** The aggregate right on its projection's input. `pays` is set where the saving is known. */
function withoutProjection(aggregate: Relation, pays: boolean): Relation | undefined {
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
    keys: distinctBy(keys, (key) => key.id),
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
