import { at } from '../../../model/arrays.ts';
import type { QueryConfig } from '../../config.ts';
import { leading, upsertKeys } from '../keys.ts';
import type { TrendsOf } from '../kinds.ts';
import { requestUpdates } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, plainColumn } from '../lowered.ts';
import type { Batching, Traits } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, onLine, unlessExpired } from '../node.ts';
import { clause, termsAt } from '../terms.ts';
import type { AggregateParts, Aggregating } from './aggregating.ts';
import { aggregateFacts, collectsValues, resultTerms } from './aggregating.ts';

/** GROUP BY with no window. It emits the keys, then the aggregates. */
export interface GroupAggregateNode extends Aggregating, Batching {
  readonly kind: 'group-aggregate';
  /** Positions in `aggregates` of each MAX whose input only rises, and each MIN whose input only falls. */
  ignoreRetractions?: readonly number[];
  readonly ttl: number;
}

const GROUP_AGGREGATE: Traits<GroupAggregateNode> = {
  name: () => 'GroupAggregate',
  title: 'GROUP BY',
  inputs: ONE_INPUT,
  terms: (node) => [...termsAt(node.input, node.keys), ...resultTerms(node)],
  whyPlain: (node) =>
    resultTerms(node).length > 0
      ? `The GROUP BY${onLine(node)} revises its rows at any later time, so its times have no watermark. Do this step before it.`
      : `Equal rows are merged${onLine(node)}, as DISTINCT, a bare GROUP BY and a UNION without ALL do, and after that a time has no watermark.`,
  windowing: none,
  upsertKeys: ({ keys }) => [leading(keys.length)],
  kinds: {
    modifies: ({ input }) => ({ update: true, delete: !isInsertOnly(input) }),
    whyUpdating: (node) => `the aggregation${onLine(node)} has no window, so it revises its rows as more input arrives`,
    canOmitBefore: () => true,
    request: (node, _, trendsOf) => {
      node.input = requestUpdates(node.input, true, trendsOf);
      node.ignoreRetractions = oneWayExtremes(node, trendsOf);
      return node;
    },
  },
  state: (node) => {
    const { input, aggregates, ignoreRetractions, ttl } = node;
    const retracts = (i: number): boolean => !isInsertOnly(input) && !ignoreRetractions?.includes(i);
    const collecting = resultTerms(node).filter((_, i) => collectsValues(at(aggregates, i), retracts(i)));
    if (collecting.length === 0) return unlessExpired('one row for each group', 'keys', ttl);
    const bound = upsertKeys(input).length > 0 ? 'keys' : 'nothing';
    return unlessExpired(clause('one row for each group, and the values behind', collecting), bound, ttl);
  },
  details: (node) => [clause('GROUP BY', termsAt(node.input, node.keys)), clause('', resultTerms(node))],
  facts: (node) => ({ operator: node.kind, ...aggregateFacts(node), ttl: node.ttl }),
};

function oneWayExtremes(node: GroupAggregateNode, trendsOf: TrendsOf): number[] {
  const trends = trendsOf(node)?.slice(node.keys.length) ?? [];
  return node.aggregates.flatMap(({ name }, i) =>
    (name === 'MAX' && trends[i] === 'increasing') || (name === 'MIN' && trends[i] === 'decreasing') ? [i] : [],
  );
}

export function lowerGroupAggregate(parts: AggregateParts, { ttl, miniBatch }: QueryConfig): Lowered {
  const { input, keys, aggregates, results, resultIds, place } = parts;
  const columns = [...keys.map((key) => plainColumn(at(input.columns, key))), ...results];
  return lowered(
    {
      kind: 'group-aggregate',
      ...base(GROUP_AGGREGATE, columns, place),
      input: input.node,
      keys,
      aggregates,
      ttl,
      batchSize: miniBatch?.size,
    },
    [...keys.map((key) => at(input.ids, key)), ...resultIds],
  );
}
