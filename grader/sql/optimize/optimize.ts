// Those of Flink's rewrites that change what is emitted, in the phases of its FlinkStreamProgram. Where a filter stands
// decides the kind of join, and which columns an operator carries decides whether an update is worth a change.
import type { Relation } from '../logical/relation.ts';
import { cheapest } from './cost/cheapest.ts';
import { type Rewriter, rewriter } from './rewrite.ts';
import { markReducible, reduceFunctions } from './rules/aggregate-functions.ts';
import { aggregateBeforeJoin } from './rules/aggregate-join.ts';
import { dropEmpty, dropEmptyAfter } from './rules/empty.ts';
import { mergeFilters, pushFilter } from './rules/filters.ts';
import { expandGroupingSets, widenBeneathSets } from './rules/grouping-sets.ts';
import { computeKeys, deriveSideConditions, pushIntoJoin } from './rules/join-filters.ts';
import { dropUnreadOver, splitOver } from './rules/over.ts';
import { mergeAliases, mergeProjects, projectAfterLimit, pushProject } from './rules/projections.ts';
import { dropRankNumber, trimRank } from './rules/rank.ts';
import {
  dropConstantKeys,
  reduceFilter,
  reduceJoin,
  reduceProject,
  refuteLate,
  simplifyConditions,
  simplifyUnrefuted,
} from './rules/reduce.ts';
import {
  dropAggregate,
  dropDistinct,
  dropJoin,
  dropJoinBeneathDistinct,
  dropOperands,
  dropUnreadCalls,
} from './rules/redundancy.ts';
import { filterAfterSemiJoin, rowFilterAfterSemiJoin, semiJoinFirst } from './rules/semi-join.ts';
import { alignInputs, distinctOnce, expandSetOperation } from './rules/set-operations.ts';
import { checkCorrelation, checkTemporalJoin } from './rules/temporal-join.ts';
import { findTopN, markSecondBound } from './top-n.ts';

const FILTERS = [pushIntoJoin, pushFilter, mergeFilters];
const PROJECTIONS = [mergeProjects, pushProject];
const REDUNDANCY = [dropEmpty, markReducible, dropUnreadCalls, dropAggregate, dropJoin, dropJoinBeneathDistinct];

/** Each rule passes over the whole query before the next one starts. */
const DEFAULT_REWRITE = [
  rewriter(mergeAliases, dropDistinct, simplifyConditions, computeKeys, checkTemporalJoin),
  rewriter(reduceFilter),
  rewriter(reduceProject),
  rewriter(reduceJoin),
  rewriter(dropConstantKeys),
  rewriter(mergeProjects, dropUnreadOver),
  rewriter(splitOver),
  rewriter(alignInputs, mergeProjects, mergeFilters),
];

const pushDown = rewriter(
  ...FILTERS,
  mergeProjects,
  simplifyConditions,
  computeKeys,
  reduceFilter,
  reduceProject,
  reduceJoin,
);
const derive = rewriter(deriveSideConditions);
const PREDICATE_PUSHDOWN = [derive, pushDown, derive, pushDown, rewriter(dropEmpty), rewriter(checkCorrelation)];

const PROJECT_REWRITE = [rewriter(...PROJECTIONS, dropConstantKeys)];

/** Flink tries these by cost, and they always pay. */
const ALWAYS = [refuteLate, markSecondBound, ...FILTERS, ...PROJECTIONS, ...REDUNDANCY];
const settle = rewriter(
  ...ALWAYS,
  expandSetOperation,
  expandGroupingSets,
  simplifyUnrefuted,
  distinctOnce,
  projectAfterLimit,
);
const search: Rewriter = (relation) =>
  cheapest(settle(relation), [reduceFunctions, aggregateBeforeJoin, semiJoinFirst], settle);
const LOGICAL: readonly Rewriter[] = [
  // What is unique must be found before the operators that show it are expanded.
  rewriter(...ALWAYS),
  rewriter(widenBeneathSets),
  rewriter(dropEmptyAfter(search)),
  search,
  rewriter(filterAfterSemiJoin, rowFilterAfterSemiJoin, dropOperands, mergeProjects, pushFilter, mergeFilters),
];

const LOGICAL_REWRITE = [
  findTopN,
  rewriter(mergeAliases, trimRank),
  rewriter(mergeProjects, pushFilter, dropRankNumber),
];

const PHASES = [DEFAULT_REWRITE, PREDICATE_PUSHDOWN, PROJECT_REWRITE, LOGICAL, LOGICAL_REWRITE].flat();

export function optimize(query: Relation): Relation {
  return PHASES.reduce((relation, phase) => phase(relation), query);
}
