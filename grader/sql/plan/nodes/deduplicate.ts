import type { QueryConfig } from '../../config.ts';
import { consumesChanges, EVERYTHING, INSERTS } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Batching, Traits } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, plainInInput, unlessExpired } from '../node.ts';
import { inputTerms } from '../terms.ts';
import type { Deduplicated, RankParts } from './ranking.ts';
import { rankDetails, rankFacts, whyReplacing } from './ranking.ts';

/** Without mini-batch, it waits for the watermark where it keeps the first row by event time, and so never revises one. */
export interface DeduplicateNode extends Deduplicated, Batching {
  readonly kind: 'deduplicate';
  readonly eventTime: boolean;
  readonly ttl: number;
}

const DEDUPLICATE: Traits<DeduplicateNode> = {
  // Flink tells it from a Top-N only after the plan that EXPLAIN shows.
  name: () => 'Rank',
  title: 'deduplication',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ keys }) => [keys],
  kinds: {
    ...consumesChanges(({ keepLast, batchSize }: DeduplicateNode) => (keepLast || batchSize ? EVERYTHING : INSERTS)),
    whyUpdating: whyReplacing,
  },
  state: ({ ttl }) => unlessExpired('one row for each key', 'keys', ttl),
  details: rankDetails,
  facts: (node) => ({ operator: node.kind, ...rankFacts(node), ttl: node.ttl }),
};

export function asDeduplicate(
  { byTime, columns, ids, place }: RankParts,
  { ttl, miniBatch }: QueryConfig,
): Lowered | undefined {
  if (!byTime || !isInsertOnly(byTime.input)) return undefined;
  return lowered(
    { kind: 'deduplicate', ...base(DEDUPLICATE, columns, place), ...byTime, ttl, batchSize: miniBatch?.size },
    ids,
  );
}
