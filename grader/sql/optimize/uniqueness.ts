import { equalitiesOf } from '../logical/equalities.ts';
import { fieldsOf, padsLeft, padsRight } from '../logical/fields.ts';
import { type Join, type Relation, SET_NUMBER } from '../logical/relation.ts';

/** Whether Flink's logical planner knows that no two rows agree in all of these fields. */
export function isUniqueOn(relation: Relation, ids: ReadonlySet<number>): boolean {
  switch (relation.kind) {
    case 'scan': {
      const { primaryKey, watermark } = relation.source;
      // The planner does not see a table's key through its watermark.
      if (!primaryKey || watermark) return false;
      return relation.fields.every(({ id, name }) => ids.has(id) || !primaryKey.includes(name));
    }
    case 'filter':
      return isUniqueOn(relation.input, ids);
    case 'sort':
      return relation.limit === 1 || isUniqueOn(relation.input, ids);
    case 'project': {
      const passed = relation.items.flatMap(({ field, expr }) =>
        ids.has(field.id) && expr.kind === 'column' ? [expr.index] : [],
      );
      return passed.length > 0 && isUniqueOn(relation.input, new Set(passed));
    }
    case 'aggregate': {
      const { groupWindow } = relation;
      // Flink takes the keys of grouping sets for unique, although two sets can yield the same ones.
      const keys = relation.keys.filter(({ name }) => name !== SET_NUMBER);
      return (
        keys.every(({ id }) => ids.has(id)) && (groupWindow?.properties.some(({ field }) => ids.has(field.id)) ?? true)
      );
    }
    case 'join':
      return isJoinUniqueOn(relation, ids);
    default:
      return false;
  }
}

/** Whether each row of the other side matches at most one row of this one. */
export function matchesOnce(join: Join, side: 'left' | 'right'): boolean {
  const keys = equalitiesOf(join).flatMap((pair) => {
    const key = pair[side];
    return key.kind === 'column' ? [key.index] : [];
  });
  return !join.asOf && isUniqueOn(join[side], new Set(keys));
}

function isJoinUniqueOn(join: Join, ids: ReadonlySet<number>): boolean {
  const { type, left, right } = join;
  if (type === 'semi' || type === 'anti') return isUniqueOn(left, ids);
  const reads = (side: Relation): boolean => fieldsOf(side).some(({ id }) => ids.has(id));
  if (reads(left) && reads(right)) return !join.asOf && isUniqueOn(left, ids) && isUniqueOn(right, ids);
  if (reads(left)) return !padsLeft(type) && isUniqueOn(left, ids) && matchesOnce(join, 'right');
  return reads(right) && !padsRight(type) && isUniqueOn(right, ids) && matchesOnce(join, 'left');
}
