import { at } from '../../model/arrays.ts';
import type { Place } from '../../model/errors.ts';
import { type Column, materialized } from '../../model/types.ts';
import { call } from '../expressions/calls.ts';
import { type AggregateCall, column, type Expr, replaceColumns } from '../expressions/expr.ts';
import { and, conjuncts, withoutSearch } from '../expressions/simplify.ts';
import { limitTerms } from '../limits.ts';
import type { Field, Item, Ordering } from '../logical/relation.ts';
import { inferModifyKinds } from './modify-kinds.ts';
import type { CalcNode, Emits, PlanNode, SortKey } from './nodes.ts';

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

/** What every node starts with, before the changelog inference. */
export function base(
  columns: readonly Column[],
  place: Place | undefined,
): { columns: readonly Column[]; place: Place | undefined; emits: Emits } {
  return { columns, place, emits: { update: false, updateBefore: false, delete: false } };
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

interface Output {
  readonly id: number;
  readonly column: Column;
  readonly expr: Expr;
}

function passThrough({ ids, columns }: Layout, position: number): Output {
  const passed = at(columns, position);
  return { id: at(ids, position), column: passed, expr: column(position, passed.type) };
}

/** A time attribute stays one only where it is passed on untouched. */
function outputOf({ field, expr }: Item, input: Layout): Output {
  const { id, name } = field;
  if (expr.kind === 'column') {
    const passed = passThrough(input, positionOf(input, { id: expr.index, name }));
    return { ...passed, id, column: { name, type: passed.column.type } };
  }
  if (expr.kind === 'call' && expr.name === 'PROCTIME') {
    return { id, column: { name, type: expr.type }, expr: { kind: 'literal', type: expr.type, value: null } };
  }
  const type = expr.kind === 'literal' ? expr.type : materialized(expr.type);
  return { id, column: { name, type }, expr: positional(expr, input) };
}

export function lowerProject(input: Lowered, items: readonly Item[]): Lowered {
  return calc(
    input,
    items.map((item) => outputOf(item, input)),
  );
}

export function lowerFilter(input: Lowered, conditions: readonly Expr[], place: Place | undefined): Lowered {
  const outputs = input.ids.map((_, position) => passThrough(input, position));
  return calc(
    input,
    outputs,
    conditions.map((condition) => positional(condition, input)),
    place,
  );
}

/** Adds fields behind all that the input has. */
export function append(input: Lowered, items: readonly Item[]): Lowered {
  return calc(input, [
    ...input.ids.map((_, position) => passThrough(input, position)),
    ...items.map((item) => outputOf(item, input)),
  ]);
}

/** Turns time attributes into plain timestamps: all of them, or those that pass the test. */
export function materialize(input: Lowered, test: (column: Column, position: number) => boolean = () => true): Lowered {
  const outputs = input.columns.map((current, position) => {
    const passed = passThrough(input, position);
    if (!current.type.timeAttribute || !test(current, position)) return passed;
    return { ...passed, column: plainColumn(current), expr: positional(column(passed.id, current.type), input) };
  });
  return calc(input, outputs);
}

/** Adjacent filters and projections become one Calc, as on Flink, and one that does nothing is left out. */
function calc(input: Lowered, outputs: readonly Output[], conditions: readonly Expr[] = [], place?: Place): Lowered {
  const inner = input.node.kind === 'calc' ? input.node : undefined;
  const merge = (expr: Expr): Expr =>
    inner ? limitTerms(replaceColumns(expr, ({ index }) => at(inner.projection, index))) : expr;
  const condition = and([...conjuncts(inner?.condition), ...conditions.map(merge)]);
  const node: CalcNode = {
    kind: 'calc',
    ...base(
      outputs.map((output) => output.column),
      place ?? inner?.place,
    ),
    input: inner?.input ?? input.node,
    projection: outputs.map(({ expr }) => merge(expr)),
    ...(condition && { condition }),
  };
  return {
    ...lowered(
      isIdentity(node) ? node.input : node,
      outputs.map(({ id }) => id),
    ),
    columns: node.columns,
  };
}

function isIdentity({ condition, projection, columns, input }: CalcNode): boolean {
  const passes = (expr: Expr, i: number): boolean =>
    expr.kind === 'column' &&
    expr.index === i &&
    at(columns, i).type.timeAttribute === at(input.columns, i).type.timeAttribute;
  return !condition && projection.length === input.columns.length && projection.every(passes);
}
