import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import { idsOf, ref } from '../fields.ts';
import type { Field, Relation, RelationTraits } from '../relation.ts';

/** UNION ALL. Each input's fields line up with its own. */
export interface Union {
  readonly kind: 'union';
  readonly fields: readonly Field[];
  readonly inputs: readonly Relation[];
  readonly place: Place;
}

/** Any set operation but UNION ALL, until it is rewritten to the operators that run it. */
export interface SetOperation extends Omit<Union, 'kind'> {
  readonly kind: 'set-operation';
  readonly operator: 'union' | 'intersect' | 'except';
  readonly all: boolean;
}

export const UNION: RelationTraits<Union | SetOperation> = {
  children: { of: ({ inputs }) => inputs, replaced: (inputs) => ({ inputs }) },
  fields: ({ fields }) => fields,
  expressions: () => [],
  isUniqueOn: (relation, ids, { fieldsOf, isUniqueOn }) => {
    const { fields, inputs } = relation;
    const inInput = (input: Relation): boolean | undefined =>
      isUniqueOn(input, idsOf(fieldsOf(input).filter((_, i) => ids.has(at(fields, i).id))));
    if (relation.kind === 'union') return inputs.length === 1 && inInput(at(inputs, 0));
    const { operator, all } = relation;
    if (!all && fields.every(({ id }) => ids.has(id))) return true;
    return operator === 'except' ? inInput(at(inputs, 0)) : operator === 'intersect' && inputs.some(inInput);
  },
  print: (relation, show) => {
    const operator = relation.kind === 'union' ? 'all' : `${relation.operator}${relation.all ? ' all' : ''}`;
    return `${operator} (${relation.fields.map(ref).map(show).join(', ')})`;
  },
};
