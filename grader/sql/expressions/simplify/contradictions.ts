import { at } from '../../../model/arrays.ts';
import { digest, type Expr } from '../expr.ts';
import { compareValues } from '../order.ts';
import { type Bound, boundOf, isComparison } from './bounds.ts';
import { isCall, negate } from './connectives.ts';

/** Whether a value below both bounds, at either, between them or above both satisfies the two. */
function overlap(a: Bound, b: Bound): boolean {
  const order = compareValues(a.value, b.value);
  if (order > 0) return overlap(b, a);
  if (order === 0) return a.signs.some((sign) => b.signs.includes(sign));
  return b.signs.includes(-1) || a.signs.includes(1);
}

/** `b > a` for `a < b`. */
function mirror(term: Expr): Expr {
  if (term.kind !== 'call' || !isComparison(term.name)) return term;
  const name = term.name === '<>' ? term.name : term.name.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));
  return { ...term, name, args: term.args.toReversed() };
}

/** Whether simplified terms can never all hold: `x > 2 AND x < 1`, `p AND NOT p`, `x IS NULL AND x = y`. */
export function contradict(terms: readonly Expr[]): boolean {
  const written = new Set(terms.flatMap((term) => [digest(term), digest(mirror(term))]));
  if (terms.some((term) => written.has(digest(negate(term))))) return true;
  const compared = new Set(
    terms.flatMap((term) => (term.kind === 'call' && isComparison(term.name) ? term.args.map(digest) : [])),
  );
  if (terms.some((term) => isCall(term, 'IS NULL') && compared.has(digest(at(term.args, 0))))) return true;
  const bounds = terms.flatMap(boundOf);
  const narrowing = bounds.filter(({ signs }) => signs.length === 1 || signs.includes(0));
  return narrowing.some((a) => bounds.some((b) => a.operand === b.operand && !overlap(a, b)));
}
