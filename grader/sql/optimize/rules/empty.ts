import { at } from '../../../model/arrays.ts';
import { literal } from '../../expressions/expr.ts';
import { empty, project } from '../../logical/build.ts';
import { idsOf, padsLeft, padsRight, ref } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Join } from '../../logical/relations/join.ts';
import type { SetOperation } from '../../logical/relations/union.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';
import { typedBy } from './filters.ts';

/** Drops what a condition that never holds leaves without rows. An operator that is gone revises nothing. */
export const dropEmpty: Rule = (relation) => {
  switch (relation.kind) {
    case 'filter':
    case 'project':
      return isEmpty(relation.input) ? emptied(relation) : undefined;
    case 'sort':
      return relation.limit === 0 || isEmpty(relation.input) ? emptied(relation) : undefined;
    case 'aggregate':
      return relation.keys.length > 0 && isEmpty(relation.input) ? emptied(relation) : undefined;
    case 'union': {
      const inputs = relation.inputs.filter((input) => !isEmpty(input));
      if (inputs.length === relation.inputs.length) return undefined;
      return inputs.length === 0 ? emptied(relation) : { ...relation, inputs };
    }
    case 'set-operation':
      return relation.inputs.some(isEmpty) ? setWithNothing(relation) : undefined;
    case 'join':
      return isEmpty(relation.left) || isEmpty(relation.right) ? joinWithNothing(relation) : undefined;
    default:
      return undefined;
  }
};

export function isEmpty(relation: Relation): boolean {
  return relation.kind === 'values' && relation.rows.length === 0;
}

export function emptied(relation: Relation): Relation {
  return empty(fieldsOf(relation));
}

function setWithNothing(relation: SetOperation): Relation | undefined {
  const { operator, all, fields, inputs } = relation;
  const first = at(inputs, 0);
  if (operator === 'intersect' || inputs.every(isEmpty) || (operator === 'except' && isEmpty(first)))
    return emptied(relation);
  if (!all) return undefined;
  return project(
    first,
    fieldsOf(first).map((field, i) => ({ field: at(fields, i), expr: ref(field) })),
  );
}

function joinWithNothing(join: Join): Relation {
  const { type, left, right } = join;
  const rest = isEmpty(left) ? padsLeft(type) && right : (padsRight(type) || type === 'anti') && left;
  if (!rest || isEmpty(rest)) return emptied(join);
  const [present, typed] = [idsOf(fieldsOf(rest)), typedBy(rest)];
  return project(
    rest,
    fieldsOf(join).map((field) => ({
      field,
      expr: present.has(field.id) ? typed(ref(field)) : literal(null, field.type),
    })),
  );
}
