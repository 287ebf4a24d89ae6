import type { Row } from '../../../model/values.ts';
import { ref } from '../fields.ts';
import type { Field, RelationTraits } from '../relation.ts';
import { NO_CHILD } from '../relation.ts';

export interface Values {
  readonly kind: 'values';
  readonly fields: readonly Field[];
  readonly rows: readonly Row[];
}

export const VALUES: RelationTraits<Values> = {
  children: NO_CHILD,
  fields: ({ fields }) => fields,
  expressions: () => [],
  isUniqueOn: ({ fields, rows }, ids) =>
    rows.length < 2 ||
    fields.some(({ id }, i) => ids.has(id) && new Set(rows.map((row) => row[i])).size === rows.length),
  print: ({ fields, rows }, show) => `${rows.length} × (${fields.map(ref).map(show).join(', ')})`,
};
