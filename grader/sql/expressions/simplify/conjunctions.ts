// What the terms of a simplified AND say about each other, where unknown counts as false.
import { at } from '../../../model/arrays.ts';
import { digest, type Expr } from '../expr.ts';
import { isCall, negate } from './connectives.ts';
import { isDeterministic } from './constants.ts';
import { MAX_FACTS } from './facts.ts';
import { rejectsNulls } from './nulls.ts';
import { intersection, isEmpty } from './range-set.ts';
import { comparisonOf, isComparison } from './search.ts';

/** `b > a` for `a < b`. */
function mirror(term: Expr): Expr {
  if (term.kind !== 'call' || !isComparison(term.name)) return term;
  const name = term.name === '<>' ? term.name : term.name.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));
  return { ...term, name, args: term.args.toReversed() };
}

/** Whether a term tests a column that another term needs to have a value. */
function testsNeededColumn(term: Expr, test: string, terms: readonly Expr[]): boolean {
  const operand = isCall(term, test) ? at(term.args, 0) : undefined;
  if (operand?.kind !== 'column') return false;
  const columns = new Set([operand.index]);
  return terms.some((other) => !isCall(other, 'IS NOT NULL') && rejectsNulls(other, columns));
}

/** For `a = b`, whether the other terms set both to the same literal. Undefined unless they set both. */
function areSetAlike(term: Expr, terms: readonly Expr[]): boolean | undefined {
  if (!isCall(term, '=') || comparisonOf(term)) return undefined;
  const fixed = terms.flatMap((other) => (isCall(other, '=') && comparisonOf(other)) || []);
  const [a, b] = term.args.map((side) => fixed.find(({ operand }) => digest(operand) === digest(side))?.values);
  return a && b && !isEmpty(intersection([a, b]));
}

/** Whether the terms can never all hold: `p AND NOT p`, `x IS NULL AND x = y`. */
export function contradict(all: readonly Expr[]): boolean {
  const terms = all.filter(isDeterministic).slice(0, MAX_FACTS);
  const written = new Set(terms.flatMap((term) => [digest(term), digest(mirror(term))]));
  return terms.some(
    (term) =>
      (!(term.kind === 'call' && term.name.endsWith('TRUE')) && written.has(digest(negate(term)))) ||
      testsNeededColumn(term, 'IS NULL', terms) ||
      areSetAlike(term, terms) === false,
  );
}

/** Leaves out the terms that the others imply. */
export function withoutImplied(terms: readonly Expr[]): Expr[] {
  const first = terms.slice(0, MAX_FACTS);
  const seen = new Set<string>();
  return terms.filter((term) => {
    const repeats = seen.has(digest(mirror(term)));
    seen.add(digest(term));
    return !repeats && !testsNeededColumn(term, 'IS NOT NULL', first) && !areSetAlike(term, first);
  });
}
