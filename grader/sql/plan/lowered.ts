import { at } from '../../model/arrays.ts';
import type { Column } from '../../model/types.ts';
import { materialized } from '../../model/types.ts';
import { call } from '../expressions/calls.ts';
import type { AggregateCall, Expr } from '../expressions/expr.ts';
import { column, replaceColumns } from '../expressions/expr.ts';
import { withoutSearch } from '../expressions/simplify.ts';
import type { Field, Ordering } from '../logical/relation.ts';
import { inferModifyKinds } from './kinds.ts';
import type { SortKey } from './node.ts';
import type { PlanNode } from './plan.ts';

/** Columns, and the logical field that each holds. */
export interface Layout {
  readonly columns: readonly Column[];
  readonly ids: readonly number[];
}

/** A physical node on its way up. */
export interface Lowered extends Layout {
  readonly node: PlanNode;
}

/** The kinds are inferred on the way up, since they decide between some operators. */
export function lowered(node: PlanNode, ids: readonly number[]): Lowered {
  inferModifyKinds(node);
  return { node, ids, columns: node.columns };
}

export function plainColumn({ name, type }: Column): Column {
  return { name, type: materialized(type) };
}

export function positionOf({ ids }: Layout, { id, name }: Pick<Field, 'id' | 'name'>): number {
  const position = ids.indexOf(id);
  if (position < 0) throw new Error(`The planner lost the field ${name}`);
  return position;
}

/** A column counts where it is first named. */
export function sortKeys(layout: Layout, order: readonly Ordering[]): SortKey[] {
  return order
    .filter((key, i) => order.findIndex(({ field }) => field.id === key.field.id) === i)
    .map(({ field, ...direction }) => ({ column: positionOf(layout, field), ...direction }));
}

/** The expression over positions instead of ids. Reading a processing time reads the clock. */
export function positional(expr: Expr, layout: Layout): Expr {
  return replaceColumns(withoutSearch(expr), (used) => {
    const position = positionOf(layout, { id: used.index, name: `$${used.index}` });
    if (at(layout.columns, position).type.timeAttribute !== 'proctime')
      return column(position, materialized(used.type));
    const now = call('PROCTIME', []);
    return { ...now, type: materialized(now.type) };
  });
}

export function positionalCall(aggregate: AggregateCall, layout: Layout): AggregateCall {
  const { args, filter, type } = aggregate;
  const positioned = { ...aggregate, type: materialized(type), args: args.map((arg) => positional(arg, layout)) };
  return filter ? { ...positioned, filter: positional(filter, layout) } : positioned;
}
