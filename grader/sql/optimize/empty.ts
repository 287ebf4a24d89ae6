import { literal } from '../expressions/expr.ts';
import { project } from '../logical/build.ts';
import { fieldsOf, idsOf, keep, padsLeft, padsRight } from '../logical/fields.ts';
import type { Join, Relation } from '../logical/relation.ts';
import { mapChildren } from '../logical/traverse.ts';

/** Drops what a condition that never holds leaves without rows. An operator that is gone revises nothing. */
export function dropEmpty(original: Relation): Relation {
  const relation = mapChildren(original, dropEmpty);
  switch (relation.kind) {
    case 'filter': {
      const never = relation.conditions.some((condition) => condition.kind === 'literal' && condition.value !== true);
      return never || isEmpty(relation.input) ? emptied(relation) : relation;
    }
    case 'project':
    case 'expand':
      return isEmpty(relation.input) ? emptied(relation) : relation;
    case 'sort':
      return relation.limit === 0 || isEmpty(relation.input) ? emptied(relation) : relation;
    case 'aggregate':
      return relation.keys.length > 0 && isEmpty(relation.input) ? emptied(relation) : relation;
    case 'union': {
      const inputs = relation.inputs.filter((input) => !isEmpty(input));
      return inputs.length === 0 ? emptied(relation) : { ...relation, inputs };
    }
    case 'join':
      return joinWithNothing(relation);
    default:
      return relation;
  }
}

function isEmpty(relation: Relation): boolean {
  return relation.kind === 'values' && relation.rows.length === 0;
}

function emptied(relation: Relation): Relation {
  return { kind: 'values', fields: fieldsOf(relation), rows: [] };
}

function joinWithNothing(join: Join): Relation {
  const { type, left, right } = join;
  if (!isEmpty(left) && !isEmpty(right)) return join;
  const rest = isEmpty(left) ? padsLeft(type) && right : (padsRight(type) || type === 'anti') && left;
  if (!rest || isEmpty(rest)) return emptied(join);
  const present = idsOf(fieldsOf(rest));
  return project(
    rest,
    fieldsOf(join).map((field) => (present.has(field.id) ? keep(field) : { field, expr: literal(null, field.type) })),
  );
}
