import type { QueryConfig } from '../config.ts';
import { hinted } from '../config.ts';
import { keep } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import type { Aggregate } from '../logical/relations/aggregate.ts';
import type { Join } from '../logical/relations/join.ts';
import type { Sort } from '../logical/relations/sort.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Lowered } from './lowered.ts';
import { batchWatermarks } from './mini-batch.ts';
import { aggregateParts } from './nodes/aggregating.ts';
import { lowerFilter, lowerProject, materialize } from './nodes/calc.ts';
import { asDeduplicate } from './nodes/deduplicate.ts';
import { lowerExpand } from './nodes/expand.ts';
import { lowerGroupAggregate } from './nodes/group-aggregate.ts';
import { asIntervalJoin } from './nodes/interval-join.ts';
import { joinParts } from './nodes/joining.ts';
import { lowerLimit } from './nodes/limit.ts';
import { asLookupTable, lowerLookupJoin } from './nodes/lookup-join.ts';
import { lowerMatch } from './nodes/match.ts';
import { normalized, pushIntoNormalize } from './nodes/normalize.ts';
import { lowerOver } from './nodes/over-aggregate.ts';
import type { RankParts } from './nodes/ranking.ts';
import { rankedWindow, rankParts } from './nodes/ranking.ts';
import { lowerRegularJoin } from './nodes/regular-join.ts';
import { lowerReplicate } from './nodes/replicate.ts';
import { lowerScan, refuseLookupScans } from './nodes/source.ts';
import { lowerTemporalJoin } from './nodes/temporal-join.ts';
import { lowerTemporalSort } from './nodes/temporal-sort.ts';
import { lowerSortLimit, lowerTopN } from './nodes/top-n.ts';
import { lowerUnion } from './nodes/union.ts';
import { lowerUnnest } from './nodes/unnest.ts';
import { lowerValues } from './nodes/values.ts';
import { asWindowAggregate, lowerGroupWindow } from './nodes/window-aggregate.ts';
import { lowerWindowAssign } from './nodes/window-assign.ts';
import { asWindowDeduplicate } from './nodes/window-deduplicate.ts';
import { asWindowJoin } from './nodes/window-join.ts';
import { lowerWindowTopN } from './nodes/window-top-n.ts';
import type { PlanNode } from './plan.ts';

/** Chooses a stream operator for each logical one. */
export function lowerQuery(relation: Relation, config: QueryConfig): PlanNode {
  const { node } = materialize(lowerInOrder(relation, config), ({ type }) => type.timeAttribute === 'proctime');
  refuseLookupScans(node);
  if (config.miniBatch) batchWatermarks(node, config.miniBatch.latency);
  return pushIntoNormalize(node);
}

/** With exactly the relation's fields, in their order. */
function lowerInOrder(relation: Relation, config: QueryConfig): Lowered {
  return lowerProject(lower(relation, config), fieldsOf(relation).map(keep));
}

export function lower(relation: Relation, config: QueryConfig): Lowered {
  switch (relation.kind) {
    case 'scan':
      return normalized(lowerScan(relation, config), config);
    case 'values':
      return lowerValues(relation);
    case 'filter':
      return lowerFilter(lower(relation.input, config), relation.conditions, relation.place);
    case 'project':
      return lowerProject(lower(relation.input, config), relation.items);
    case 'join':
      return lowerJoin(relation, config);
    case 'aggregate':
      return lowerAggregate(relation, lower(relation.input, config), config);
    case 'expand':
      return lowerExpand(relation, lower(relation.input, config));
    case 'replicate':
      return lowerReplicate(relation, lower(relation.input, config));
    case 'unnest':
      return lowerUnnest(relation, lower(relation.input, config));
    case 'union':
      return lowerUnion(
        relation,
        relation.inputs.map((input) => lowerInOrder(input, config)),
      );
    case 'set-operation':
      throw new Error('The optimizer left a set operation');
    case 'window-assign':
      return lowerWindowAssign(relation, lower(relation.input, config), config);
    case 'over':
      return lowerOver(relation, lower(relation.input, config), config);
    case 'match':
      return lowerMatch(relation, lower(relation.input, config));
    case 'rank':
      return lowerRank(rankParts(relation, lower(relation.input, config)), config);
    case 'sort':
      return lowerSort(relation, lower(relation.input, config), config);
  }
}

/** A join is a regular one unless it is as of a time, or its conditions tie it to a window or bound it in time. */
function lowerJoin(join: Join, config: QueryConfig): Lowered {
  const left = lower(join.left, config);
  const table = join.asOf?.type.timeAttribute === 'proctime' && asLookupTable(join.right);
  if (table) return lowerLookupJoin(join, left, table);
  const right = lower(join.right, config);
  if (join.asOf) return lowerTemporalJoin(join, join.asOf, left, right, config);
  return (
    asWindowJoin(joinParts(join, left, right)) ??
    asIntervalJoin(join, left, right) ??
    lowerRegularJoin(join, left, right, config)
  );
}

function lowerAggregate(aggregate: Aggregate, input: Lowered, config: QueryConfig): Lowered {
  const parts = aggregateParts(aggregate, input);
  if (aggregate.groupWindow) return lowerGroupWindow(parts, aggregate.groupWindow, config);
  return asWindowAggregate(parts) ?? lowerGroupAggregate(parts, hinted(config, aggregate.ttl));
}

function lowerRank(parts: RankParts, config: QueryConfig): Lowered {
  const window = rankedWindow(parts);
  if (window) return asWindowDeduplicate(parts, window) ?? lowerWindowTopN(parts, window);
  return asDeduplicate(parts, config) ?? lowerTopN(parts, config);
}

function lowerSort(sort: Sort, input: Lowered, config: QueryConfig): Lowered {
  const { limit, offset, order } = sort;
  if (limit === undefined) return lowerTemporalSort(sort, input);
  const range = { first: offset + 1, last: offset + limit };
  return (order.length === 0 ? lowerLimit : lowerSortLimit)(sort, range, input, config);
}
