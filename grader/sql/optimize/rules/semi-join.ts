import { columnsOf } from '../../expressions/expr.ts';
import { filter, project } from '../../logical/build.ts';
import { fieldsOf, idsOf, inline, isIdentity, passedBy } from '../../logical/fields.ts';
import type { Item, Join, Relation } from '../../logical/relation.ts';
import { calcOf, withCore } from '../calc.ts';
import { rowCount, shareKept } from '../cost/row-count.ts';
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

/**
 * A filter that Flink expects to keep every row saves nothing before a semi or anti join, and it moves behind. On a
 * single row it moves only to join a projection there.
 */
export const filterAfterSemiJoin: Rule = (above) => {
  const semi = above.kind === 'project' ? above.input : above;
  if (!isSemiOrAnti(semi)) return undefined;
  const { items, conditions, core } = calcOf(semi.left);
  if (conditions.length === 0 || !passesOnly(items) || core.kind === 'over' || core.kind === 'sort') return undefined;
  const reshapes = [above, semi.left].some((part) => part.kind === 'project' && !isIdentity(part));
  const joinsProjection = reshapes && items.length >= fieldsOf(core).length;
  if (shareKept(core, conditions) < 1 && !(joinsProjection && rowCount(core) === 1)) return undefined;
  const earlier = { ...semi, left: core, conditions: semi.conditions.map((condition) => inline(condition, items)) };
  return withCore(above, project(filter(earlier, conditions), items));
};

function isSemiOrAnti(relation: Relation): relation is Join {
  return relation.kind === 'join' && (relation.type === 'semi' || relation.type === 'anti');
}

function passesOnly(items: readonly Item[]): boolean {
  return items.every((item) => passedBy(item) !== undefined);
}
