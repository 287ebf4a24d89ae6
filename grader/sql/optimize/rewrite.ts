import type { Relation } from '../logical/relation.ts';
import { mapChildren } from '../logical/traverse.ts';

/** Gives a relation with the same fields and rows, or nothing where it has nothing to change. */
export type Rule = (relation: Relation) => Relation | undefined;

export type Rewriter = (relation: Relation) => Relation;

/** Rules can undo each other, on which Flink's planner hangs. Every plan on the way is a right one, so we stop. */
const MAX_ROUNDS = 40;

/** Applies the first rule that fits the lowest operator, until none does. */
export function rewriter(...rules: readonly Rule[]): Rewriter {
  const results = new WeakMap<Relation, Relation>();

  function step(relation: Relation): Relation | undefined {
    for (const rule of rules) {
      const result = rule(relation);
      if (result) return result;
    }
    return undefined;
  }

  return function rewrite(original: Relation): Relation {
    let relation = original;
    for (let round = 0; !results.has(relation); round++) {
      relation = mapChildren(relation, rewrite);
      const next = round < MAX_ROUNDS ? step(relation) : undefined;
      if (next) relation = next;
      else results.set(relation, relation);
    }
    const result = results.get(relation) ?? relation;
    results.set(original, result);
    return result;
  };
}
