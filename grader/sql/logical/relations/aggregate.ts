import type { AggregateCall, ColumnExpr, Expr } from '../../expressions/expr.ts';
import { idsOf, ref } from '../fields.ts';
import type { Aggregation, Field, Ids, OneChild, RelationTraits } from '../relation.ts';
import { ONE_CHILD } from '../relation.ts';
import type { Window, WindowProperty } from '../window.ts';
import { printWindow } from '../window.ts';

/** `GROUP BY TUMBLE(…)`. */
export interface GroupWindow {
  readonly window: Window;
  readonly time: Field;
  readonly properties: readonly { readonly field: Field; readonly property: WindowProperty }[];
}

/** Its keys pass through under the same ids. */
export interface Aggregate extends OneChild {
  readonly kind: 'aggregate';
  readonly keys: readonly Field[];
  /** The ids of each grouping set's keys, where there are several. */
  readonly sets?: readonly ReadonlySet<number>[] | undefined;
  /** The key that tells the sets apart, once they are expanded. */
  readonly setNumber?: Field;
  readonly aggregations: readonly Aggregation[];
  readonly groupWindow?: GroupWindow | undefined;
  /** Set late, where it has a SUM or an AVG, read or not. Only then does Flink look for simpler forms of its calls. */
  readonly isReducible?: boolean;
  readonly ttl?: number | undefined;
}

export const AGGREGATE: RelationTraits<Aggregate> = {
  children: ONE_CHILD,
  fields: ({ keys, aggregations, groupWindow }) => [
    ...keys,
    ...[...aggregations, ...(groupWindow?.properties ?? [])].map(({ field }) => field),
  ],
  expressions: ({ keys, groupWindow, aggregations }) => [
    ...(groupWindow ? [...keys, groupWindow.time] : keys).map(ref),
    ...aggregations.flatMap(argumentsOf),
  ],
  isUniqueOn: ({ keys, aggregations, groupWindow, setNumber, isReducible }, ids) => {
    if (groupWindow && !groupWindow.properties.some(({ field }) => ids.has(field.id))) return false;
    const copies = isReducible ? aggregations.filter(({ field }) => ids.has(field.id)) : [];
    const copied = copies.map(({ call }) => keyYieldedBy(call, idsOf(keys))?.index);
    // Flink takes the keys of grouping sets for unique, although two sets can yield the same ones.
    return keys.every(({ id }) => ids.has(id) || copied.includes(id) || id === setNumber?.id);
  },
  print: ({ keys, sets, groupWindow, aggregations }, show) => {
    const by = (sets ?? [idsOf(keys)]).map((set) => keys.flatMap((key) => (set.has(key.id) ? show(ref(key)) : [])));
    return [
      ...by.map((set) => `by (${set.join(', ')})`),
      ...(groupWindow ? [`${printWindow(groupWindow.window)} on ${show(ref(groupWindow.time))}`] : []),
      ...aggregations.map((aggregation) => printAggregation(aggregation, show)),
    ].join(', ');
  },
};

export function argumentsOf({ call }: Aggregation): readonly Expr[] {
  return call.filter ? [...call.args, call.filter] : call.args;
}

export function printAggregation({ field, call }: Aggregation, show: (expr: Expr) => string): string {
  const { name, distinct, args, filter } = call;
  const filtered = filter ? ` FILTER (${show(filter)})` : '';
  return `${name}(${distinct ? 'DISTINCT ' : ''}${args.map(show).join(', ')})${filtered} AS ${show(ref(field))}`;
}

/** The key whose value a call must have, as MAX(k) does with GROUP BY k. */
export function keyYieldedBy({ name, args: [operand], filter }: AggregateCall, keys: Ids): ColumnExpr | undefined {
  const picks = ['AVG', 'MIN', 'MAX', 'FIRST_VALUE', 'LAST_VALUE'].includes(name) && !filter;
  return picks && operand?.kind === 'column' && keys.has(operand.index) ? operand : undefined;
}
