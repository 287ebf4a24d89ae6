import { takesOnlyInserts } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, ONE_INPUT, plainInInput, untilTime } from '../node.ts';
import { inputTerms } from '../terms.ts';
import { windowingOf } from '../windowing.ts';
import type { Deduplicated, RankedWindow, RankParts } from './ranking.ts';
import { rankDetails, rankFacts } from './ranking.ts';

/** In event time, on rows with their window attached. */
export interface WindowDeduplicateNode extends Deduplicated, RankedWindow {
  readonly kind: 'window-deduplicate';
}

const WINDOW_DEDUPLICATE: Traits<WindowDeduplicateNode> = {
  name: () => 'WindowDeduplicate',
  title: 'window deduplication',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: ({ input }) => windowingOf(input),
  upsertKeys: () => [],
  kinds: takesOnlyInserts('A window deduplication'),
  state: () => untilTime('one row for each key in each open window', true),
  details: rankDetails,
  facts: (node) => ({ operator: 'window-top-n', ...rankFacts(node), ttl: 0 }),
};

export function asWindowDeduplicate(parts: RankParts, window: RankedWindow): Lowered | undefined {
  const { byTime, columns, ids, place } = parts;
  if (!byTime) return undefined;
  return lowered(
    { kind: 'window-deduplicate', ...base(WINDOW_DEDUPLICATE, columns, place), ...byTime, ...window },
    ids,
  );
}
