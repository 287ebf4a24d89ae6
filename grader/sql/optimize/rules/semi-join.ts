import { columnsOf } from '../../expressions/expr.ts';
import { project } from '../../logical/build.ts';
import { fieldsOf, idsOf, inline, passedBy } from '../../logical/fields.ts';
import { calcOf } from '../calc.ts';
import type { Rule } from '../rewrite.ts';

/** Moves a semi or anti join beneath an inner join, onto the one input that it reads. */
export const semiJoinFirst: Rule = (semi) => {
  if (semi.kind !== 'join' || (semi.type !== 'semi' && semi.type !== 'anti')) return undefined;
  const { items, conditions: between, core: join } = calcOf(semi.left);
  if (join.kind !== 'join' || join.type !== 'inner' || between.length > 0) return undefined;
  if (items.some((item) => passedBy(item) === undefined)) return undefined;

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
