import { columnsOf } from '../expressions/expr.ts';
import { filter, project, trim } from '../logical/build.ts';
import { idsOf, inline, passedBy } from '../logical/fields.ts';
import type { Item, Relation } from '../logical/relation.ts';
import type { Join } from '../logical/relations/join.ts';
import { fieldsOf, isIdentity, mapChildren } from '../logical/traverse.ts';
import { calcOf, readByCalc, withCore } from '../optimize/calc.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { costOf, TOLERANCE } from './flink-cost.ts';
import { rowCount, shareKept } from './flink-rel-md-row-count.ts';

/** Moves a semi or anti join beneath an inner join, onto the one input that it reads. */
export const semiJoinFirst: Rule = (semi) => {
  if (!isSemiOrAnti(semi)) return undefined;
  const { items, conditions: between, core: join } = calcOf(semi.left);
  if (join.kind !== 'join' || join.type !== 'inner' || between.length > 0 || !passesOnly(items)) return undefined;

  const conditions = semi.conditions.map((condition) => inline(condition, items));
  const read = conditions.flatMap(columnsOf);
  const [left, right, subquery] = [join.left, join.right, semi.right].map((input) => {
    const ids = idsOf(fieldsOf(input));
    return read.some((id) => ids.has(id));
  });
  if (left === right || !subquery || (right && join.asOf)) return undefined;
  const side = left ? 'left' : 'right';
  return project({ ...join, [side]: { ...semi, left: join[side], conditions } }, items);
};

/**
 * Flink counts the share of a semi or anti join twice for a filter behind it. The filter moves there if that makes its
 * own Calc look cheaper, or if it was expected to keep every row anyway and the next operator gains.
 */
export const filterAfterSemiJoin: Rule = (consumer) => {
  const isCalc = consumer.kind === 'project';
  const moved = mapChildren(
    consumer,
    (input) => ((isCalc || filtersNothing(input)) && withFilterBehind(input, isCalc)) || input,
  );
  return moved !== consumer && costOf(moved) < costOf(consumer) * (1 - TOLERANCE) ? moved : undefined;
};

function filtersNothing(above: Relation): boolean {
  const semi = calcOf(above).core;
  return isSemiOrAnti(semi) && shareKept(calcOf(semi.left).core, calcOf(semi.left).conditions) >= 1;
}

/** On a single row a filter saves nothing, and it moves behind the join if it meets a projection there. */
export const rowFilterAfterSemiJoin: Rule = (above) => {
  const semi = calcOf(above).core;
  if (!isSemiOrAnti(semi)) return undefined;
  const { items, core } = calcOf(semi.left);
  const reshapes = [above, semi.left].some((part) => part.kind === 'project' && !isIdentity(part));
  const moves = reshapes && items.length >= fieldsOf(core).length && rowCount(core) === 1;
  return moves ? withFilterBehind(above, false) : undefined;
};

function withFilterBehind(above: Relation, narrows: boolean): Relation | undefined {
  const semi = calcOf(above).core;
  if (!isSemiOrAnti(semi)) return undefined;
  const calc = calcOf(semi.left);
  const { items, conditions, core } = calc;
  if (conditions.length === 0 || !passesOnly(items) || core.kind === 'over' || core.kind === 'sort') return undefined;
  const read = readByCalc(calc);
  // A projection that drops what the filter reads stands in its way.
  if (narrows && read.size > items.length) return undefined;
  const left = narrows ? trim(core, read) : core;
  const earlier = { ...semi, left, conditions: semi.conditions.map((condition) => inline(condition, items)) };
  return withCore(above, project(filter(earlier, conditions), items));
}

function isSemiOrAnti(relation: Relation): relation is Join {
  return relation.kind === 'join' && (relation.type === 'semi' || relation.type === 'anti');
}

function passesOnly(items: readonly Item[]): boolean {
  return items.every((item) => passedBy(item) !== undefined);
}
