import type { Operator } from '../relation.ts';
import { filter, project } from './calc.ts';
import { distinct, groupBy, groupingSets } from './group.ts';
import { intervalJoin, regularJoin, subquery, windowJoin } from './join.ts';
import { lateralTopN, unnest } from './lateral.ts';
import { match } from './match.ts';
import { over } from './over.ts';
import { deduplicate, orderAndLimit, topN } from './rank.ts';
import { setOperation } from './set-operation.ts';
import { lookupJoin, temporalJoin } from './temporal-join.ts';
import { groupWindow, windowAggregate, windowAssign, windowDeduplicate, windowTopN } from './window.ts';

/** Each with its weight. An operator that needs an insert-only, timed input applies less often, so it weighs more. */
export const OPERATORS = {
  filter: [filter, 3],
  project: [project, 3],
  groupBy: [groupBy, 5],
  distinct: [distinct, 1],
  groupingSets: [groupingSets, 1],
  setOperation: [setOperation, 2],
  topN: [topN, 3],
  deduplicate: [deduplicate, 6],
  orderAndLimit: [orderAndLimit, 1],
  over: [over, 4],
  windowAggregate: [windowAggregate, 6],
  windowAssign: [windowAssign, 1],
  windowTopN: [windowTopN, 2],
  windowDeduplicate: [windowDeduplicate, 1],
  windowJoin: [windowJoin, 2],
  groupWindow: [groupWindow, 2],
  regularJoin: [regularJoin, 5],
  subquery: [subquery, 2],
  intervalJoin: [intervalJoin, 5],
  temporalJoin: [temporalJoin, 5],
  lookupJoin: [lookupJoin, 4],
  match: [match, 6],
  unnest: [unnest, 3],
  lateralTopN: [lateralTopN, 1],
} as const satisfies Record<string, readonly [Operator, number]>;

export type OperatorName = keyof typeof OPERATORS;

export const WEIGHTED: readonly OperatorName[] = Object.entries(OPERATORS).flatMap(([name, [, weight]]) =>
  Array.from({ length: weight }, () => name as OperatorName),
);
