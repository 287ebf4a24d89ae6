// Calcite merges what a condition says about one column, such as a BETWEEN or an IN list, into one SEARCH. Few of its
// rules look inside one, which changes the plan: `x > 1` makes an outer join inner, and `x IN (1, 2)` does not.
import { at } from '../../../model/arrays.ts';
import { BOOLEAN, STRING } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { type CallExpr, digest, type Expr, type LiteralExpr, literal } from '../expr.ts';
import { and, FALSE, isCall, or, TRUE, testOf } from './connectives.ts';
import { ALL, complement, isEmpty, isPoints, NONE, type RangeSet, union } from './range-set.ts';

/** A test of one operand against literals. */
export interface Search {
  readonly operand: Expr;
  readonly values: RangeSet;
  /** Its result where the operand is NULL. */
  readonly ifNull: boolean | null;
}

/** Whether each comparison holds for less, for equal and for greater. */
const COMPARISONS: Readonly<Record<string, readonly boolean[]>> = {
  '=': [false, true, false],
  '<>': [true, false, true],
  '<': [true, false, false],
  '<=': [true, true, false],
  '>': [false, false, true],
  '>=': [false, true, true],
};

export function isComparison(name: string): boolean {
  return name in COMPARISONS;
}

export function acceptsEqual(name: string): boolean {
  return COMPARISONS[name]?.[1] ?? false;
}

/** A comparison of anything with a literal. */
export function comparisonOf(term: Expr): Search | undefined {
  const holds = term.kind === 'call' && COMPARISONS[term.name];
  if (!holds) return undefined;
  const mirrored = at(term.args, 1).kind !== 'literal';
  const [operand, point] = mirrored ? term.args.toReversed() : term.args;
  if (!operand || point?.kind !== 'literal' || point.value === null || Number.isNaN(point.value)) return undefined;
  if ((operand.type.kind === 'BOOLEAN') !== (point.type.kind === 'BOOLEAN')) return undefined;
  return { operand, values: { points: [point], holds: mirrored ? holds.toReversed() : holds }, ifNull: null };
}

export function searchOf(term: Expr): Search | undefined {
  if (isCall(term, 'IS NULL')) return { operand: at(term.args, 0), values: NONE, ifNull: true };
  if (isCall(term, 'IS NOT NULL')) return { operand: at(term.args, 0), values: ALL, ifNull: false };
  return isCall(term, 'SEARCH') ? decoded(term) : comparisonOf(term);
}

export function negated({ operand, values, ifNull }: Search): Search {
  return { operand, values: complement(values), ifNull: ifNull === null ? null : !ifNull };
}

function decoded({ args }: CallExpr): Search {
  const [ifNull, holds, ...points] = args.slice(1) as LiteralExpr[];
  return {
    operand: at(args, 0),
    values: { points, holds: [...String(holds?.value)].map((digit) => digit === '1') },
    ifNull: ifNull?.value as boolean | null,
  };
}

/** One comparison or test where that says it all, and otherwise a SEARCH. */
export function written(search: Search): Expr {
  const { operand, values, ifNull } = search;
  if (values.points.length === 0 || (values.points.length === 1 && ifNull !== true)) return spelled(search);
  const holds = literal(values.holds.map(Number).join(''), STRING);
  const type = { ...BOOLEAN, nullable: ifNull === null && operand.type.nullable };
  return { kind: 'call', name: 'SEARCH', type, args: [operand, literal(ifNull, BOOLEAN), holds, ...values.points] };
}

/** The same test in comparisons. */
export function spelled({ operand, values, ifNull }: Search): Expr {
  if (values.points.length === 0) {
    const always = !isEmpty(values);
    if (ifNull === always || !operand.type.nullable) return always ? TRUE : FALSE;
    if (ifNull === null) return call(always ? '=' : '<>', [operand, operand]);
    return call(always ? 'IS NOT NULL' : 'IS NULL', [operand]);
  }
  const test = isPoints(complement(values))
    ? and(values.points.map((point) => testOf('<>', [operand, point])))
    : or(rangesOf(operand, values));
  if (ifNull === null) return test ?? TRUE;
  const terms = [call(ifNull ? 'IS NULL' : 'IS NOT NULL', [operand]), test ?? TRUE];
  return ifNull ? or(terms) : (and(terms) ?? TRUE);
}

function rangesOf(operand: Expr, { points, holds }: RangeSet): Expr[] {
  return holds.flatMap((held, first) => {
    if (!held || holds[first - 1]) return [];
    const last = (holds.indexOf(false, first) + 1 || holds.length + 1) - 2;
    const [low, high] = [points[(first - 1) >> 1], points[last >> 1]];
    if (low && low === high) return [testOf('=', [operand, low])];
    const from = low ? [call(first % 2 === 1 ? '>=' : '>', [operand, low])] : [];
    const to = high ? [call(last % 2 === 1 ? '<=' : '<', [operand, high])] : [];
    return and([...from, ...to]) ?? [];
  });
}

/** An expression that can be compiled. */
export function withoutSearch(expr: Expr): Expr {
  if (expr.kind !== 'call') return expr;
  const inner = { ...expr, args: expr.args.map(withoutSearch) };
  return inner.name === 'SEARCH' ? spelled(decoded(inner)) : inner;
}

/** Replaces the terms of an AND or OR that test the same column by what `write` makes of them. */
export function mergeSearches(name: string, terms: readonly Expr[], write: (search: Search) => Expr): Expr[] {
  const groups = new Map<string | Expr, { first: Expr; searches: Search[] }>();
  for (const term of terms) {
    const search = searchOf(term);
    const merges =
      search &&
      (search.values.points.length === 0 || search.operand.kind === 'column' || isCall(search.operand, 'CAST'));
    const key = merges ? digest(search.operand) : term;
    const group = groups.get(key) ?? { first: term, searches: [] };
    groups.set(key, group);
    if (merges) group.searches.push(search);
  }
  return [...groups.values()].map(({ first, searches }) => {
    if (searches.length < 2) return first;
    return write(name === 'OR' ? anyOf(searches) : negated(anyOf(searches.map(negated))));
  });
}

function anyOf(searches: readonly Search[]): Search {
  const results = searches.map(({ ifNull }) => ifNull);
  return {
    operand: at(searches, 0).operand,
    values: union(searches.map(({ values }) => values)),
    ifNull: results.includes(true) || (results.includes(null) ? null : false),
  };
}
