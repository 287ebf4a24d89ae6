import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import type { OperatorFacts } from '../../../model/plan-summary.ts';
import type { Column } from '../../../model/types.ts';
import { materialized } from '../../../model/types.ts';
import type { Expr } from '../../expressions/expr.ts';
import { column, columnsOf, replaceColumns } from '../../expressions/expr.ts';
import { and, conjuncts, isRandom } from '../../expressions/simplify.ts';
import { limitTerms } from '../../limits.ts';
import type { Item } from '../../logical/relation.ts';
import { covers, projectedKeys, upsertKeys } from '../keys.ts';
import { canOmitUpdateBefore, PASSES_CHANGES } from '../kinds.ts';
import type { Layout, Lowered } from '../lowered.ts';
import { lowered, plainColumn, positional, positionOf } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, whyPlain } from '../node.ts';
import { clause, conditionTerms, termOf, termsOf } from '../terms.ts';
import { windowingOf } from '../windowing.ts';

/** Filters, then projects. A processing-time attribute is NULL in the row: PROCTIME() stands where it is read. */
export interface CalcNode extends Unary {
  readonly kind: 'calc';
  readonly condition?: Expr;
  readonly projection: readonly Expr[];
}

export const CALC: Traits<CalcNode> = {
  name: () => 'Calc',
  title: 'SELECT',
  inputs: ONE_INPUT,
  terms: ({ input, projection }) => projection.map((expr) => termOf(expr, termsOf(input))),
  whyPlain: ({ input, projection }, position) => {
    const expr = at(projection, position);
    if (expr.kind === 'column') return whyPlain(input, expr.index);
    return 'It is the result of an expression, and the watermark holds only for the untouched column. Use that column.';
  },
  windowing: ({ input, projection }) => {
    const windowing = windowingOf(input);
    const passed = projection.map((expr) => (expr.kind === 'column' ? expr.index : -1));
    const partition = windowing?.partition.map((key) => passed.indexOf(key)) ?? [];
    if (!windowing || (windowing.window.kind === 'session' && partition.includes(-1))) return undefined;
    return { ...windowing, properties: passed.map((from) => windowing.properties[from]), partition };
  },
  upsertKeys: ({ input, projection }) => upsertKeys(input).flatMap((key) => projectedKeys(key, projection)),
  kinds: {
    ...PASSES_CHANGES,
    canOmitBefore: ({ input, condition }: CalcNode) => {
      // A row that an update takes out of the filter has only its `-U` to show for it.
      const [key = []] = upsertKeys(input);
      return (!condition || covers(key, columnsOf(condition))) && canOmitUpdateBefore(input);
    },
  },
  state: none,
  // Beneath a window aggregate, NULLs hold the places of the window's columns.
  details: (node) => [
    clause(
      'SELECT',
      termsOf(node).filter(({ text }) => text !== 'NULL'),
    ),
    whereClause(node),
  ],
  facts: filterFacts,
};

type Filtering = Pick<CalcNode, 'input' | 'condition'>;

export function whereClause({ input, condition }: Filtering): string {
  return clause('WHERE', condition ? [termOf(condition, termsOf(input))] : []);
}

export function filterFacts({ input, condition }: Filtering): OperatorFacts | undefined {
  return condition && { operator: 'filter', conditions: conditionTerms(condition, termsOf(input)) };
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
  const inner = input.node.kind === 'calc' && !input.node.projection.some(isRandom) ? input.node : undefined;
  const merge = (expr: Expr): Expr =>
    inner ? limitTerms(replaceColumns(expr, ({ index }) => at(inner.projection, index))) : expr;
  const condition = and([...conjuncts(inner?.condition), ...conditions.map(merge)]);
  const node: CalcNode = {
    kind: 'calc',
    ...base(
      CALC,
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
