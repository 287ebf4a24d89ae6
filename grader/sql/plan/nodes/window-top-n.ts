import { takesOnlyInserts } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, ONE_INPUT, plainInInput, untilTime } from '../node.ts';
import { windowingOf } from '../windowing.ts';
import type { Ranked, RankedWindow, RankParts } from './ranking.ts';
import { rankDetails, rankedTerms, rankFacts } from './ranking.ts';

/** In event time, on rows with their window attached. */
export interface WindowTopNNode extends Ranked, RankedWindow {
  readonly kind: 'window-top-n';
}

const WINDOW_TOP_N: Traits<WindowTopNNode> = {
  name: () => 'WindowRank',
  title: 'window Top-N',
  inputs: ONE_INPUT,
  terms: rankedTerms,
  whyPlain: plainInInput,
  windowing: ({ input }) => windowingOf(input),
  upsertKeys: () => [],
  kinds: takesOnlyInserts('A window Top-N'),
  state: () => untilTime('the top rows of each key in each open window', true),
  details: rankDetails,
  facts: (node) => ({ operator: node.kind, ...rankFacts(node), ttl: 0 }),
};

export function lowerWindowTopN({ ranked, columns, ids, place }: RankParts, window: RankedWindow): Lowered {
  return lowered({ kind: 'window-top-n', ...base(WINDOW_TOP_N, columns, place), ...ranked, ...window }, ids);
}
