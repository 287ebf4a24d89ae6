import type { Place } from '../../../model/errors.ts';
import type { SourceKind } from '../../../model/table.ts';
import type { Column } from '../../../model/types.ts';
import type { Expr } from '../../expressions/expr.ts';
import { ref } from '../fields.ts';
import type { Field, RelationTraits } from '../relation.ts';
import { NO_CHILD } from '../relation.ts';

/** How a table's events become rows. */
export interface TableSource {
  readonly table: string;
  readonly source: SourceKind;
  readonly primaryKey?: readonly string[];
  /** Its columns, computed from the event's row. */
  readonly projection: readonly Expr[];
  /** `value` is computed from the event's row too. The watermark is its greatest result so far. */
  readonly watermark?: { readonly column: string; readonly value: Expr; readonly delay: number };
  /**
   * Set where the student declares a keyed table's changelog as another kind than the spec does. An `append` source then
   * takes `+U` as `+I`, and a `retract` source supplies each missing `-U`, by this key of the event's row.
   */
  readonly specKey?: readonly number[];
  /** From the table's own option, which comes before the query's setting. */
  readonly idleTimeout?: number;
}

export interface Scan {
  readonly kind: 'scan';
  readonly fields: readonly Field[];
  readonly source: TableSource;
  readonly eventColumns: readonly Column[];
  /** The key by which a lookup table's events change it, as positions in the event's row. */
  readonly eventKey: readonly number[];
  readonly place: Place;
}

export const SCAN: RelationTraits<Scan> = {
  children: NO_CHILD,
  fields: ({ fields }) => fields,
  expressions: () => [],
  isUniqueOn: ({ fields, source: { primaryKey, watermark, source } }, ids) => {
    // The planner does not see a table's key through its watermark.
    if (watermark || source === 'lookup') return undefined;
    if (ids.size === 0) return false;
    return primaryKey && fields.every(({ id, name }) => ids.has(id) || !primaryKey.includes(name));
  },
  print: ({ source, fields }, show) => `${source.table} (${fields.map(ref).map(show).join(', ')})`,
};
