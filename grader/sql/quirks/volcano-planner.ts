import type { Relation } from '../logical/relation.ts';
import { mapChildren } from '../logical/traverse.ts';
import { calcOf, withCore } from '../optimize/calc.ts';
import type { Rewriter, Rule } from '../optimize/rewrite.ts';
import { costOf, TOLERANCE } from './flink-cost.ts';

/** Each alternative has alternatives of its own, so a long chain of joins is searched only this far. */
const MAX_ALTERNATIVES = 200;

/**
 * Flink's cost-based search, for the rules that pay only sometimes. From the sources up, each operator takes the
 * alternative that is cheapest together with its Calc, once `settle` has drawn the consequences.
 */
export function cheapest(root: Relation, rules: readonly Rule[], settle: Rewriter): Relation {
  const chosen = new WeakMap<Relation, Relation>();
  let tried = 0;

  function choose(original: Relation): Relation {
    const known = chosen.get(original);
    if (known) return known;
    const core = mapChildren(calcOf(original).core, choose);
    const current = settle(withCore(original, core));
    const best = calcOf(current).core === core ? cheapestCalc(current, core) : choose(current);
    chosen.set(original, best).set(best, best);
    return best;
  }

  /** The Calc gets the cheapest form of its core, unless it does better by merging with another form's own Calc. */
  function cheapestCalc(calc: Relation, core: Relation): Relation {
    const alternatives = rules.flatMap((rule) => {
      const alternative = tried < MAX_ALTERNATIVES && rule(core);
      if (!alternative) return [];
      tried++;
      return [choose(settle(alternative))];
    });
    const winner = cheapestOf([core, ...alternatives]);
    const merging = alternatives.filter((other) => other !== winner && other.kind === 'project');
    return cheapestOf(
      [winner, ...merging].map((form) => (form === core ? calc : choose(settle(withCore(calc, form))))),
    );
  }

  return choose(root);
}

/** The first of those that cost least. */
function cheapestOf(plans: readonly Relation[]): Relation {
  return plans.reduce((best, plan) => (costOf(plan) < costOf(best) * (1 - TOLERANCE) ? plan : best));
}
