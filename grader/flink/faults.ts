// Faults of Flink 2.2.0 itself, recognised by its plan. No student may be graded by them.
import { type FlinkOperator, isInsertOnly, proctimeNames } from './flink-plan.ts';

export interface Fault {
  readonly name: string;
  readonly explanation: string;
  /** Whether it spoils the plan itself. Otherwise it shows on some inputs only. */
  readonly always: boolean;
}

const TOP_ONE: Fault = {
  name: 'top-1 planned as insert-only',
  explanation:
    'Flink 2.2.0 plans a Top-1 that is ordered by several columns, or ascending by a plain one, as insert-only, and then emits a bare +U.',
  always: true,
};

const LOST_ROW: Fault = {
  name: 'outer join of upserts',
  explanation:
    'In an outer join of upsert inputs into an upsert sink, Flink 2.2.0 loses a row once its match is updated and then deleted.',
  always: false,
};

const STALE_ROW: Fault = {
  name: 'non-equi join of upserts',
  explanation:
    'With a join condition beyond the keys, on upsert inputs and into an upsert sink, Flink 2.2.0 leaves a stale row.',
  always: false,
};

const MISSED_RETRACTION: Fault = {
  name: 'top-n with an offset',
  explanation: 'In a Top-N that skips its first rows, over an updating input, Flink 2.2.0 misses retractions.',
  always: false,
};

const IGNORED_DELETE: Fault = {
  name: 'top-n of updates by event time',
  explanation: 'In a Top-N of the latest rows of an updating input, Flink 2.2.0 can take a delete for an update.',
  always: false,
};

const DROPPED_ROW: Fault = {
  name: 'window with an offset',
  explanation: 'In a window aggregate with an offset, Flink 2.2.0 can drop a row that is on time.',
  always: false,
};

const FALSE_KEY: Fault = {
  name: 'join of a window top-n',
  explanation: 'Flink 2.2.0 takes the key of a window Top-N for unique across windows, so a join behind it loses rows.',
  always: false,
};

const EARLY_PROJECTION: Fault = {
  name: 'projection through intersect all',
  explanation:
    'Flink 2.2.0 can apply a projection before an INTERSECT ALL or EXCEPT ALL, which then compares other rows.',
  always: false,
};

const LOST_SETS: Fault = {
  name: 'grouping sets in a correlated subquery',
  explanation:
    'In a subquery that reads the outer row, Flink 2.2.0 turns ROLLUP, CUBE and GROUPING SETS into a plain GROUP BY.',
  always: false,
};

const IGNORED_DISTINCT: Fault = {
  name: 'distinct in an over without time',
  explanation: 'In an OVER that is not ordered by time, Flink 2.2.0 counts a repeated value despite DISTINCT.',
  always: false,
};

const NESTED_NULL: Fault = {
  name: 'null beside a nested constructor',
  explanation:
    'Flink 2.2.0 lets a NULL pass `<> ARRAY[…]`, and gives -1 or an empty text for a missing item of `ARRAY[…][i]`. MAP and ROW are alike.',
  always: false,
};

const MISHANDLES_NULL = /(\bITEM\(|<>\([\w$.]+, (CAST\()?)(ARRAY|MAP|ROW)\(/;

/** Flink calls the rank `w0$o0`, and selects it last. */
const RANK_COLUMN = /\$o\d+\]$/;

export function faultOf(plan: readonly FlinkOperator[], sql: string): Fault | undefined {
  if (plan.some((operator) => isMisplannedTopOne(operator, plan))) return TOP_ONE;
  if (plan.some(skipsUpdatingRows)) return MISSED_RETRACTION;
  if (plan.some(ignoresDeletes)) return IGNORED_DELETE;
  if (plan.some(({ name, details }) => name.endsWith('WindowAggregate') && details.includes('offset=[')))
    return DROPPED_ROW;
  if (plan.some(({ name, inputs }) => name === 'Join' && inputs.some(isKeyedWindowRank))) return FALSE_KEY;
  if (plan.some(({ details }) => details.includes('$REPLICATE_ROWS$'))) return EARLY_PROJECTION;
  if (plan.some(isDistinctOverWithoutTime)) return IGNORED_DISTINCT;
  if (lacksGroupingSets(plan, sql)) return LOST_SETS;
  if (plan.some(({ details }) => MISHANDLES_NULL.test(details))) return NESTED_NULL;
  const joins = plan.filter(({ name, inputs }) => name === 'Join' && inputs.some(lacksUpdateBefore));
  if (joins.some(({ details }) => !onlyEqualities(details))) return STALE_ROW;
  return joins.some(({ details }) => details.includes('OuterJoin]')) ? LOST_ROW : undefined;
}

function isMisplannedTopOne(operator: FlinkOperator, plan: readonly FlinkOperator[]): boolean {
  if (operator.name !== 'Rank' || !isInsertOnly(operator)) return false;
  const [, rowtime, column = ''] = /orderBy=\[(ROWTIME )?([^,\]]*) ASC\]/.exec(operator.details) ?? [];
  return !rowtime && !proctimeNames(plan).has(column);
}

/** Flink is right where it also emits the rank. It never emits a constant one. */
function skipsUpdatingRows(operator: FlinkOperator): boolean {
  const { name, details } = operator;
  const retracts = name === 'Limit' ? !isInsertOnly(operator) : details.includes('strategy=[RetractStrategy]');
  const skips = /offset=\[[1-9]|rankStart=(?![01],)/.test(details);
  const emitsRank = RANK_COLUMN.test(details) && !/rankStart=(\d+), rankEnd=\1\]/.test(details);
  return skips && retracts && !emitsRank;
}

/** Flink takes an event time for ever rising, and then picks a strategy that knows no deletes. */
function ignoresDeletes({ details, inputs }: FlinkOperator): boolean {
  const isFastByTime = /strategy=\[UpdateFastStrategy.*orderBy=\[ROWTIME /.test(details);
  return isFastByTime && inputs.some(({ emits }) => emits.includes('D'));
}

/** Its key is its partition, together with the rank unless that is always 1. */
function isKeyedWindowRank({ name, details, inputs }: FlinkOperator): boolean {
  if (name === 'Calc' || name === 'Exchange') return inputs.some(isKeyedWindowRank);
  return name === 'WindowRank' && (details.includes('rankStart=1, rankEnd=1]') || RANK_COLUMN.test(details));
}

/** Each use of grouping sets needs an Expand of its own, and a subquery becomes a join. */
function lacksGroupingSets(plan: readonly FlinkOperator[], sql: string): boolean {
  const written = sql.match(/\b(?:ROLLUP|CUBE|GROUPING\s+SETS)\s*\(/gi)?.length ?? 0;
  const count = (operator: string): number => plan.filter(({ name }) => name === operator).length;
  return count('Join') > 0 && count('Expand') < written;
}

/** An OVER in time only ever inserts. */
function isDistinctOverWithoutTime(operator: FlinkOperator): boolean {
  return operator.name === 'OverAggregate' && !isInsertOnly(operator) && operator.details.includes('(DISTINCT ');
}

function lacksUpdateBefore({ emits }: FlinkOperator): boolean {
  return emits.includes('UA') && !emits.includes('UB');
}

function onlyEqualities(details: string): boolean {
  return /where=\[(?:AND\()?(?:=\([\w$]+, [A-Za-z_$][\w$]*\)(?:, )?)+\)?\], select=/.test(details);
}
