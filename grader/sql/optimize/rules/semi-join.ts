import { columnsOf } from '../../expressions/expr.ts';
import { filter, project } from '../../logical/build.ts';
import { fieldsOf, idsOf, inline, passedBy } from '../../logical/fields.ts';
import type { Item, Join, Relation } from '../../logical/relation.ts';
import { calcOf } from '../calc.ts';
import { rowCount } from '../cost/row-count.ts';
import type { Rule } from '../rewrite.ts';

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

/** A filter that Flink expects to keep every row saves nothing before a semi or anti join, and it moves behind. */
export const filterAfterSemiJoin: Rule = (semi) => {
  if (!isSemiOrAnti(semi)) return undefined;
  const { items, conditions, core } = calcOf(semi.left);
  if (conditions.length === 0 || rowCount(semi.left) < rowCount(core) || !passesOnly(items)) return undefined;
  const earlier = { ...semi, left: core, conditions: semi.conditions.map((condition) => inline(condition, items)) };
  return project(filter(earlier, conditions), items);
};

function isSemiOrAnti(relation: Relation): relation is Join {
  return relation.kind === 'join' && (relation.type === 'semi' || relation.type === 'anti');
}

function passesOnly(items: readonly Item[]): boolean {
  return items.every((item) => passedBy(item) !== undefined);
}
