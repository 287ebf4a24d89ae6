// Facts are conditions that hold for every row which reaches an expression.
import { at } from '../../../model/arrays.ts';
import { digest, type Expr } from '../expr.ts';
import { FALSE, isCall, TRUE, testOf } from './connectives.ts';
import { isDeterministic } from './constants.ts';
import { ALL, complement, encloses, intersection, isEmpty, isPoints } from './range-set.ts';
import { comparisonOf, spelled } from './search.ts';

/** Each term is checked against each fact, so a long list of them goes by its first ones. */
export const MAX_FACTS = 32;

function isNullTest(term: Expr): boolean {
  return isCall(term, 'IS NULL') || isCall(term, 'IS NOT NULL');
}

/** Whether the planner learns anything from a term. */
export function isFact(term: Expr): boolean {
  return (isNullTest(term) || comparisonOf(term) !== undefined) && isDeterministic(term);
}

export function isNeverNull(expr: Expr, facts: readonly Expr[]): boolean {
  if (!expr.type.nullable) return true;
  return facts.some((fact) => isCall(fact, 'IS NOT NULL') && digest(at(fact.args, 0)) === digest(expr));
}

/** What the facts leave of a test for NULL, or of a comparison with a literal. */
export function givenFacts(term: Expr, facts: readonly Expr[]): Expr {
  if (facts.length === 0) return term;
  if (isNullTest(term)) return facts.some((fact) => digest(fact) === digest(term)) ? TRUE : term;
  const tested = comparisonOf(term);
  if (!tested) return term;
  const { operand } = tested;
  let { values } = tested;
  for (const known of facts.map(comparisonOf)) {
    if (!known || digest(known.operand) !== digest(operand)) continue;
    values = encloses(values, known.values) ? ALL : intersection([values, known.values]);
  }
  if (isEmpty(values)) return FALSE;
  if (isEmpty(complement(values))) return givenFacts(spelled({ operand, values, ifNull: false }), facts);
  return isPoints(values) && values.points.length === 1 ? testOf('=', [operand, at(values.points, 0)]) : term;
}
