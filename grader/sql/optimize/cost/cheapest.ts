import type { Relation } from '../../logical/relation.ts';
import { mapChildren } from '../../logical/traverse.ts';
import { calcOf, withCore } from '../calc.ts';
import type { Rewriter, Rule } from '../rewrite.ts';
import { costOf } from './cost.ts';

/** Each alternative has alternatives of its own, so a long chain of joins is searched only this far. */
const MAX_ALTERNATIVES = 200;

/** A saving that is smaller than this is a rounding error. */
const TOLERANCE = 1e-12;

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
    const { core } = calcOf(original);
    const inner = mapChildren(core, choose);
    let best = settle(withCore(original, inner));
    const current = best;
    if (calcOf(current).core !== inner) best = choose(current);
    else {
      for (const rule of rules) {
        const alternative = tried < MAX_ALTERNATIVES ? rule(inner) : undefined;
        if (!alternative) continue;
        tried++;
        const candidate = choose(settle(withCore(current, alternative)));
        if (costOf(candidate) < costOf(best) * (1 - TOLERANCE)) best = candidate;
      }
    }
    chosen.set(original, best).set(best, best);
    return best;
  }

  return choose(root);
}
