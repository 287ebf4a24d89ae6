import { at } from '../../model/arrays.ts';
import type { OrderTerm, Term } from '../../model/plan-summary.ts';
import type { Column } from '../../model/types.ts';
import { cutTo } from '../../model/words.ts';
import type { Expr } from '../expressions/expr.ts';
import { columnsOf } from '../expressions/expr.ts';
import { printExpr } from '../expressions/print.ts';
import { conjuncts } from '../expressions/simplify.ts';
import type { WindowProperty } from '../logical/window.ts';
import type { SortKey, Unary } from './node.ts';
import type { PlanNode } from './plan.ts';

/** Texts nest as views do, so they are cut before they can multiply. */
const MAX_TEXT = 200;

export function composed(text: string, parts: readonly Term[]): Term {
  const columns = new Map(
    parts.flatMap((part) => part.columns).map((origin) => [`${origin.table}.${origin.column}`, origin]),
  );
  return { text: cutTo(text, MAX_TEXT), columns: [...columns.values()] };
}

export function termOf(expr: Expr, inputs: readonly Term[]): Term {
  if (expr.kind === 'column') return at(inputs, expr.index);
  if (expr.type.timeAttribute === 'proctime') return composed('PROCTIME()', []);
  return composed(
    printExpr(expr, (index) => at(inputs, index).text),
    columnsOf(expr).map((index) => at(inputs, index)),
  );
}
export function conditionTerms(condition: Expr | undefined, inputs: readonly Term[]): Term[] {
  return conjuncts(condition).map((expr) => termOf(expr, inputs));
}

export function storedTerm(table: string, { name, type }: Column): Term {
  if (type.timeAttribute === 'proctime') return composed('PROCTIME()', []);
  const origin = { table, column: name };
  return { text: name, origin, columns: [origin] };
}

export function windowTerm(window: WindowProperty): Term {
  return { text: `window_${window}`, window, columns: [] };
}

const known = new WeakMap<PlanNode, readonly Term[]>();

/** Traces each of a node's columns back to the input tables. */
export function termsOf(node: PlanNode): readonly Term[] {
  let terms = known.get(node);
  if (!terms) {
    terms = node.traits.terms(node).map(({ timeAttribute: _, ...term }, position) => {
      const { timeAttribute } = at(node.columns, position).type;
      return timeAttribute ? { ...term, timeAttribute } : term;
    });
    known.set(node, terms);
  }
  return terms;
}

export function inputTerms({ input }: Unary): readonly Term[] {
  return termsOf(input);
}

export function termsAt(node: PlanNode, positions: readonly number[]): Term[] {
  return positions.map((position) => at(termsOf(node), position));
}

export function orderTerms(input: PlanNode, order: readonly Pick<SortKey, 'column' | 'descending'>[]): OrderTerm[] {
  return order.map(({ column, descending }) => ({ ...at(termsOf(input), column), descending }));
}

/** For a node's details: `GROUP BY a, b`, or nothing where there are no terms. */
export function clause(keyword: string, terms: readonly (Term | OrderTerm)[], separator: string = ', '): string {
  const texts = terms.map((term) => ('descending' in term && term.descending ? `${term.text} DESC` : term.text));
  return texts.length > 0 ? `${keyword} ${texts.join(separator)}`.trimStart() : '';
}
