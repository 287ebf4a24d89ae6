import { at } from '../../../model/arrays.ts';
import type { QueryConfig } from '../../config.ts';
import { hinted } from '../../config.ts';
import type { Join } from '../../logical/relations/join.ts';
import { covers, upsertKeys } from '../keys.ts';
import { canOmitUpdateBefore, EVERYTHING, PASSES_CHANGES, whyRevising } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Batching, Traits } from '../node.ts';
import { base, none, onLine, unlessExpired } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { materialize } from './calc.ts';
import type { Binary } from './joining.ts';
import { joinDetails, joinedKeys, joinedTerms, joinFacts, joinParts, sideKey, TWO_INPUTS } from './joining.ts';

/** What a regular join knows of one input, which decides how it stores the rows. */
export interface JoinSide {
  /** The smallest of the input's upsert keys, or the smallest within the join key if there is one. */
  readonly uniqueKey?: readonly number[];
  readonly joinKeyIsUnique: boolean;
  /** Whether the join key is an upsert key and no more, so that no update moves a row to another join key. */
  readonly joinsByKey: boolean;
  readonly ttl: number;
}

/** A semi or anti join emits the left row alone. */
export interface RegularJoinNode extends Binary, Batching {
  readonly kind: 'regular-join';
  readonly sides: readonly [JoinSide, JoinSide];
}

const REGULAR_JOIN: Traits<RegularJoinNode> = {
  name: () => 'Join',
  title: 'regular join',
  inputs: TWO_INPUTS,
  terms: joinedTerms,
  whyPlain: (node) =>
    `The regular join${onLine(node)} can emit a row at any later time, so its times have no watermark. Use a temporal or an interval join, or do this step before it.`,
  windowing: none,
  upsertKeys: joinedKeys,
  kinds: {
    modifies: (node) =>
      node.joinType === 'inner' || node.joinType === 'semi' ? PASSES_CHANGES.modifies(node) : EVERYTHING,
    whyUpdating: (node) => whyRevising(node, 'outer or anti join'),
    canOmitBefore: ({ left, right, sides }) =>
      [left, right].every((input, i) => !input.emits.update || (at(sides, i).joinsByKey && canOmitUpdateBefore(input))),
    request: PASSES_CHANGES.request,
  },
  state: ({ sides }) => {
    const lasting = sides.filter(({ ttl }) => ttl === 0);
    const bound = lasting.every(({ uniqueKey }) => uniqueKey) ? 'keys' : 'nothing';
    const ttl = lasting.length > 0 ? 0 : Math.max(sides[0].ttl, sides[1].ttl);
    return unlessExpired('every row of both inputs', bound, ttl);
  },
  details: (node) => joinDetails(joinFacts(node)),
  facts: (node) => ({ ...joinFacts(node), ttl: [node.sides[0].ttl, node.sides[1].ttl] }),
};

export function lowerRegularJoin(logical: Join, left: Lowered, right: Lowered, config: QueryConfig): Lowered {
  const { join, columns, ids, place } = joinParts(logical, materialize(left), materialize(right));
  const sides = [
    sideOf(join.left, sideKey(join, 'left'), hinted(config, logical.ttl?.[0])),
    sideOf(join.right, sideKey(join, 'right'), hinted(config, logical.ttl?.[1])),
  ] as const;
  return lowered(
    { kind: 'regular-join', ...base(REGULAR_JOIN, columns, place), ...join, sides, batchSize: config.miniBatch?.size },
    ids,
  );
}

function sideOf(input: PlanNode, joinKey: readonly number[], { ttl }: QueryConfig): JoinSide {
  const keys = upsertKeys(input).sort((a, b) => a.length - b.length);
  const withinJoinKey = keys.find((key) => covers(joinKey, key));
  const uniqueKey = withinJoinKey ?? keys[0];
  const joinsByKey = keys.some((key) => covers(joinKey, key) && covers(key, joinKey));
  return { joinKeyIsUnique: withinJoinKey !== undefined, joinsByKey, ttl, ...(uniqueKey && { uniqueKey }) };
}
