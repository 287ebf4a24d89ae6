import type { QueryConfig } from '../../config.ts';
import type { Sort } from '../../logical/relations/sort.ts';
import { upsertKeys } from '../keys.ts';
import { consumesChanges, EVERYTHING, INSERTS } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, plainInInput, unlessExpired } from '../node.ts';
import { inputTerms } from '../terms.ts';
import type { RowRange } from './ranking.ts';
import { printRange } from './ranking.ts';
import { everyRow } from './top-n.ts';

/** LIMIT with no ORDER BY: a Top-N in which all rows tie. */
export interface LimitNode extends Unary, RowRange {
  readonly kind: 'limit';
  readonly ttl: number;
}

const LIMIT: Traits<LimitNode> = {
  name: () => 'Limit',
  title: 'Top-N',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ input }) => upsertKeys(input),
  kinds: consumesChanges(({ input }) => (isInsertOnly(input) ? INSERTS : EVERYTHING)),
  state: ({ input, ttl }) =>
    isInsertOnly(input) ? unlessExpired('the first rows', 'keys', ttl) : everyRow(input, ttl),
  details: (node) => [printRange(node)],
  facts: () => ({ operator: 'limit' }),
};

export function lowerLimit({ place }: Sort, range: RowRange, input: Lowered, { ttl }: QueryConfig): Lowered {
  return lowered({ kind: 'limit', ...base(LIMIT, input.columns, place), input: input.node, ...range, ttl }, input.ids);
}
