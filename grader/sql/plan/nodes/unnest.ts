import type { Term } from '../../../model/plan-summary.ts';
import type { Expr } from '../../expressions/expr.ts';
import { and } from '../../expressions/simplify.ts';
import type { Unnest } from '../../logical/relations/unnest.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, plainColumn, positional } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, plainInInput } from '../node.ts';
import { clause, composed, conditionTerms, inputTerms, termOf, termsOf } from '../terms.ts';
import { windowingOf } from '../windowing.ts';
import { padded } from './joining.ts';

/** Emits the input row, then an item of its collection: see the relation of this name. */
export interface UnnestNode extends Unary {
  readonly kind: 'unnest';
  readonly collection: Expr;
  readonly ordinality: boolean;
  /** Over the output row. */
  readonly condition: Expr | undefined;
  readonly joinType: 'inner' | 'left';
}

const UNNEST: Traits<UnnestNode> = {
  name: () => 'Correlate',
  title: 'UNNEST',
  inputs: ONE_INPUT,
  terms: (node) => {
    const added = node.columns.slice(node.input.columns.length);
    return [...inputTerms(node), ...added.map(({ name }) => composed(name, [collectionTerm(node)]))];
  },
  whyPlain: plainInInput,
  windowing: ({ input }) => windowingOf(input),
  upsertKeys: () => [],
  kinds: PASSES_CHANGES,
  state: none,
  details: (node) => [
    `${node.joinType === 'left' ? 'LEFT JOIN ' : ''}UNNEST(${collectionTerm(node).text})`,
    clause('ON', conditionTerms(node.condition, termsOf(node)), ' AND '),
  ],
  facts: (node) => ({ operator: node.kind, joinType: node.joinType, collection: collectionTerm(node) }),
};

function collectionTerm(node: UnnestNode): Term {
  return termOf(node.collection, inputTerms(node));
}

export function lowerUnnest(
  { collection, added, ordinality, conditions, type, place }: Unnest,
  input: Lowered,
): Lowered {
  const columns = [...input.columns, ...padded(added.map(plainColumn), type === 'left')];
  const ids = [...input.ids, ...added.map(({ id }) => id)];
  const node: UnnestNode = {
    kind: 'unnest',
    ...base(UNNEST, columns, place),
    input: input.node,
    collection: positional(collection, input),
    ordinality,
    condition: and(conditions.map((condition) => positional(condition, { columns, ids }))),
    joinType: type,
  };
  return lowered(node, ids);
}
