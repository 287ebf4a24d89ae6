// Those of Flink's rewrites that change what is emitted, in the phases of its FlinkStreamProgram. Where a filter stands
// decides the kind of join, and which columns an operator carries decides whether an update is worth a change.
import type { QueryConfig } from './config.ts';
import type { Relation } from './logical/relation.ts';
import { type Rewriter, rewriter } from './optimize/rewrite.ts';
import { dropEmpty } from './optimize/rules/empty.ts';
import { mergeFilters, pushFilter } from './optimize/rules/filters.ts';
import { expandGroupingSets } from './optimize/rules/grouping-sets.ts';
import { computeKeys, deriveSideConditions, pushIntoJoin } from './optimize/rules/join-filters.ts';
import { dropUnreadOver } from './optimize/rules/over.ts';
import { mergeAliases, mergeProjects, pushProject } from './optimize/rules/projections.ts';
import { dropRankNumber, findTopN } from './optimize/rules/rank.ts';
import {
  dropConstantKeys,
  reduceFilter,
  reduceJoin,
  reduceProject,
  simplifyConditions,
} from './optimize/rules/reduce.ts';
import {
  dropAggregate,
  dropDistinct,
  dropJoin,
  dropJoinBeneathDistinct,
  dropUnreadCalls,
} from './optimize/rules/redundancy.ts';
import { alignInputs, distinctOnce, expandSetOperation } from './optimize/rules/set-operations.ts';
import { checkCorrelation, checkTemporalJoin } from './optimize/rules/temporal-join.ts';
import { dropOperands, dropOperandsOfSets, widenBeneathSets } from './quirks/aggregate-project-merge-rule.ts';
import { markReducible, reduceFunctions } from './quirks/aggregate-reduce-functions-rule.ts';
import { trimRank } from './quirks/calc-rank-transpose-rule.ts';
import { refuteLate, simplifyUnrefuted } from './quirks/filter-reduce-expressions-rule.ts';
import { aggregateBeforeJoin } from './quirks/flink-aggregate-join-transpose-rule.ts';
import { isOverlooked, markSecondBound } from './quirks/flink-logical-rank-rule.ts';
import {
  filterAfterSemiJoin,
  rowFilterAfterSemiJoin,
  semiJoinFirst,
} from './quirks/flink-semi-anti-join-transpose-rules.ts';
import { splitOver } from './quirks/project-to-window-rule.ts';
import { dropEmptyAfter } from './quirks/prune-empty-rules.ts';
import { projectAfterLimit } from './quirks/sort-project-transpose-rule.ts';
import { cheapest } from './quirks/volcano-planner.ts';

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
  dropOperandsOfSets,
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

const logicalRewrite = (config: QueryConfig): Rewriter[] => [
  findTopN(isOverlooked),
  rewriter(mergeAliases, trimRank(config)),
  rewriter(mergeProjects, pushFilter, dropRankNumber),
];

/** Is shown the relation after each stage. */
export type OnStage = (name: string, relation: Relation) => void;

export function optimize(query: Relation, config: QueryConfig, onStage?: OnStage): Relation {
  const phases: Record<string, readonly Rewriter[]> = {
    default_rewrite: DEFAULT_REWRITE,
    predicate_pushdown: PREDICATE_PUSHDOWN,
    project_rewrite: PROJECT_REWRITE,
    logical: LOGICAL,
    logical_rewrite: logicalRewrite(config),
  };
  let relation = query;
  onStage?.('bind', relation);
  for (const [name, passes] of Object.entries(phases)) {
    for (const pass of passes) relation = pass(relation);
    onStage?.(name, relation);
  }
  return relation;
}
