import { at } from '../../model/arrays.ts';
import type { Term } from '../../model/plan-summary.ts';
import type { Column } from '../../model/types.ts';
import { type AggregateCall, columnsOf, type Expr } from '../expressions/expr.ts';
import { printExpr } from '../expressions/print.ts';
import type { LookupJoinNode, PlanNode, WindowProperty } from './nodes.ts';

/** Texts nest as views do, so they are cut before they can multiply. */
const MAX_TEXT = 200;

function composed(text: string, parts: readonly Term[]): Term {
  const columns = new Map(
    parts.flatMap((part) => part.columns).map((origin) => [`${origin.table}.${origin.column}`, origin]),
  );
  return { text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text, columns: [...columns.values()] };
}

export function termOf(expr: Expr, inputs: readonly Term[]): Term {
  if (expr.kind === 'column') return at(inputs, expr.index);
  if (expr.type.timeAttribute === 'proctime') return composed('PROCTIME()', []);
  return composed(
    printExpr(expr, (index) => at(inputs, index).text),
    columnsOf(expr).map((index) => at(inputs, index)),
  );
}

function stored(table: string, { name, type }: Column): Term {
  if (type.timeAttribute === 'proctime') return composed('PROCTIME()', []);
  const origin = { table, column: name };
  return { text: name, origin, columns: [origin] };
}

function aggregated({ name, args, distinct }: AggregateCall, inputs: readonly Term[]): Term {
  const parts = args.map((arg) => termOf(arg, inputs));
  const list = parts.map(({ text }) => text).join(', ') || (name === 'COUNT' ? '*' : '');
  return composed(`${name}(${distinct ? 'DISTINCT ' : ''}${list})`, parts);
}

function windowed(window: WindowProperty): Term {
  return { text: `window_${window}`, window, columns: [] };
}

/** The terms for the row of a lookup table's events. */
export function lookupTerms({ table, tableColumns }: LookupJoinNode): Term[] {
  return tableColumns.map((column) => stored(table, column));
}

const known = new WeakMap<PlanNode, readonly Term[]>();

/** Traces each of a node's columns back to the input tables. */
export function termsOf(node: PlanNode): readonly Term[] {
  let terms = known.get(node);
  if (!terms) {
    terms = traced(node).map(({ timeAttribute: _, ...term }, position) => {
      const { timeAttribute } = at(node.columns, position).type;
      return timeAttribute ? { ...term, timeAttribute } : term;
    });
    known.set(node, terms);
  }
  return terms;
}

function traced(node: PlanNode): readonly Term[] {
  if (node.kind === 'source') return node.columns.map((column) => stored(node.table, column));
  if (node.kind === 'values') return node.columns.map(({ name }) => composed(name, []));
  if (node.kind === 'union') return termsOf(at(node.inputs, 0));
  if ('left' in node) return [...termsOf(node.left), ...termsOf(node.right)].slice(0, node.columns.length);
  const inputs = termsOf(node.input);
  const aggregates = 'aggregates' in node ? node.aggregates.map((aggregate) => aggregated(aggregate, inputs)) : [];
  switch (node.kind) {
    case 'calc':
      return node.projection.map((expr) => termOf(expr, inputs));
    case 'expand':
      return at(node.projections, 0).map((expr) => termOf(expr, inputs));
    case 'lookup-join':
      return [...inputs, ...node.projection.map((expr) => termOf(expr, lookupTerms(node)))];
    case 'group-aggregate':
      return [...node.keys.map((key) => at(inputs, key)), ...aggregates];
    case 'window-aggregate':
    case 'group-window-aggregate':
      return [...node.keys.map((key) => at(inputs, key)), ...aggregates, ...node.properties.map(windowed)];
    case 'window-assign':
      return [...inputs, windowed('start'), windowed('end'), windowed('time')];
    default:
      return 'emitsRank' in node && node.emitsRank
        ? [...inputs, composed('ROW_NUMBER()', [])]
        : [...inputs, ...aggregates];
  }
}
