import type { KeptState } from '../../../model/explanation.ts';
import type { QueryConfig } from '../../config.ts';
import type { Sort } from '../../logical/relations/sort.ts';
import { covers, survivingKeys, upsertKeys } from '../keys.ts';
import type { TrendsOf } from '../kinds.ts';
import { canOmitUpdateBefore, EVERYTHING, requestUpdates } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, sortKeys } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, plainInInput, unlessExpired } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import type { Ranked, RankParts, RowRange } from './ranking.ts';
import { rankDetails, rankedTerms, rankFacts, whyReplacing } from './ranking.ts';

/** Flink's RankProcessStrategy. The changelog inference chooses it. */
export type RankStrategy =
  | { readonly kind: 'append-fast' | 'retract' }
  | { readonly kind: 'update-fast'; readonly upsertKey: readonly number[] };

/** ROW_NUMBER() with a bound, or ORDER BY with LIMIT. */
export interface TopNNode extends Ranked {
  readonly kind: 'top-n';
  /** True for ORDER BY with LIMIT, whose keys Flink infers differently. */
  readonly isSort: boolean;
  strategy: RankStrategy;
  readonly ttl: number;
}

const TOP_N: Traits<TopNNode> = {
  name: ({ isSort }) => (isSort ? 'SortLimit' : 'Rank'),
  title: 'Top-N',
  inputs: ONE_INPUT,
  terms: rankedTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ input, keys, order, last, emitsRank, isSort }) => {
    const own = survivingKeys(input, isSort ? order.map(({ column }) => column) : keys);
    if (emitsRank) return [[...keys, input.columns.length], ...own];
    return last === 1 && !isSort ? [keys] : own;
  },
  kinds: {
    // Flink plans some Top-1 queries as insert-only, and then emits updates for them all the same.
    modifies: () => EVERYTHING,
    whyUpdating: whyReplacing,
    canOmitBefore: () => true,
    request: (node, _, trendsOf) => {
      node.strategy = strategyOf(node, trendsOf);
      node.input = requestUpdates(node.input, node.strategy.kind === 'retract', trendsOf);
      return node;
    },
  },
  state: ({ input, strategy, ttl }) =>
    strategy.kind === 'retract' ? everyRow(input, ttl) : unlessExpired('the top rows of each key', 'keys', ttl),
  details: rankDetails,
  facts: (node) => ({ operator: node.kind, ...rankFacts(node), ttl: node.ttl }),
};

/** Over an updating input, any row may move up when another is taken back. */
export function everyRow(input: PlanNode, ttl: number): KeptState {
  return unlessExpired('every row of its input', upsertKeys(input).length > 0 ? 'keys' : 'nothing', ttl);
}

function strategyOf({ input, keys, order }: TopNNode, trendsOf: TrendsOf): RankStrategy {
  if (isInsertOnly(input)) return { kind: 'append-fast' };
  const [inputKeys, trends] = [upsertKeys(input), trendsOf(input)];
  const onlyClimbs = order.every(({ column, descending }) =>
    ['constant', descending ? 'increasing' : 'decreasing'].includes(trends?.[column] ?? ''),
  );
  const [upsertKey] = inputKeys;
  const fast =
    upsertKey &&
    inputKeys.some((key) => covers(key, keys)) &&
    onlyClimbs &&
    input.emits.update &&
    canOmitUpdateBefore(input);
  return fast ? { kind: 'update-fast', upsertKey } : { kind: 'retract' };
}

export function lowerTopN({ ranked, columns, ids, place }: RankParts, { ttl }: QueryConfig): Lowered {
  const node = { ...base(TOP_N, columns, place), ...ranked, isSort: false, ttl };
  return lowered({ kind: 'top-n', ...node, strategy: { kind: 'retract' } }, ids);
}

export function lowerSortLimit({ order, place }: Sort, range: RowRange, input: Lowered, { ttl }: QueryConfig): Lowered {
  const ranked = { input: input.node, keys: [], order: sortKeys(input, order), ...range, emitsRank: false };
  const node = { ...base(TOP_N, input.columns, place), ...ranked, isSort: true, ttl };
  return lowered({ kind: 'top-n', ...node, strategy: { kind: 'retract' } }, input.ids);
}
