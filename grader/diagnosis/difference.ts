// The rows that are wrong, and the input rows that they come from.

import { asOutput } from '../checks/convergence.ts';
import { describeDifference } from '../checks/describe-difference.ts';
import type { JsonRow, RowDifference } from '../checks/finding.ts';
import { foldTrace } from '../checks/fold.ts';
import { showRow } from '../checks/show.ts';
import { compareRows } from '../model/compare-rows.ts';
import { rowToJson, sameJson } from '../model/format.ts';
import type { Term } from '../model/plan-summary.ts';
import { type Arrival, arrivalsOf, keysMatch, valueIn } from './arrivals.ts';
import { type Join, joinedTables, outputTerm } from './plan.ts';
import type { Failure } from './rule.ts';

export interface Difference extends RowDifference {
  /** The event after which the results were compared. */
  readonly event: number | 'end';
  /** The batch answer's rows that the result lacks: the missing ones, and the right side of each changed one. */
  readonly lost: readonly JsonRow[];
  /** The result's rows that the batch answer lacks. */
  readonly spare: readonly JsonRow[];
}

/** Where the check found wrong rows, those; otherwise the final result's. Undefined where the columns do not fit. */
export function differenceOf(failure: Failure): Difference | undefined {
  const found = failure.findings.find(({ code }) => code === 'wrong-rows');
  const rows = found?.rows ?? finalDifference(failure);
  if (!rows) return undefined;
  return {
    ...rows,
    event: found?.event ?? 'end',
    lost: [...rows.missing, ...rows.changed.map(({ expected }) => expected)],
    spare: [...rows.extra, ...rows.changed.map(({ actual }) => actual)],
  };
}

/** One wrong row of the case, as a sentence to follow the cause. */
export function consequence(failure: Failure): string {
  const difference = differenceOf(failure);
  const [changed, missing, extra] = [difference?.changed[0], difference?.missing[0], difference?.extra[0]];
  if (changed) return ` You have ${showRow(changed.actual)} where the batch model has ${showRow(changed.expected)}.`;
  if (missing) return ` Your result lacks ${showRow(missing)}.`;
  return extra ? ` Your result has a row too many: ${showRow(extra)}.` : '';
}

function finalDifference({ spec, trace, expected }: Failure): RowDifference | undefined {
  const { columns } = spec.output;
  const actual = asOutput(spec, foldTrace(trace), trace.columns);
  return actual && describeDifference(compareRows(expected, actual, columns) ?? { missing: [], extra: [] }, columns);
}

/** The folded result, in the spec's output columns. */
export function resultOf({ spec, trace }: Failure): JsonRow[] {
  return (asOutput(spec, foldTrace(trace), trace.columns) ?? []).map((row) => rowToJson(row, spec.output.columns));
}

export function batchRowsOf({ spec, expected }: Failure): JsonRow[] {
  return expected.map((row) => rowToJson(row, spec.output.columns));
}

type Lineage = (term: Term) => Term['origin'];

/** The rows of a table that agree with an output row in every column that it takes from there. */
export function sourcesOf(
  failure: Failure,
  row: JsonRow,
  table: string,
  until: number | 'end',
  lineage: Lineage = ({ origin }) => origin,
): Arrival[] {
  const copied = failure.spec.output.columns.flatMap(({ name }, index) => {
    const term = outputTerm(failure, name);
    const origin = term && lineage(term);
    return origin?.table === table ? [{ column: origin.column, value: row[index] }] : [];
  });
  return arrivalsOf(failure, table, until).filter((arrival) =>
    copied.every(({ column, value }) => String(valueIn(arrival, column)) === String(value)),
  );
}

/** The left and the right row that a join makes an output row of, where only one pair can be meant. */
export function pairOf(
  failure: Failure,
  join: Join,
  row: JsonRow,
  until: number | 'end',
): readonly [Arrival, Arrival] | undefined {
  const [lefts = [], rights = []] = joinedTables(join)?.map((table) => sourcesOf(failure, row, table, until)) ?? [];
  const pairs = lefts.flatMap((left) =>
    rights.filter((right) => keysMatch(join.keys, left, right)).map((right) => [left, right] as const),
  );
  return pairs.length === 1 ? pairs[0] : undefined;
}

/** The changed rows' differing values, each with what the submission computes there. */
export function changedValues(failure: Failure): { term: Term; expected: JsonRow; actual: JsonRow; index: number }[] {
  return (differenceOf(failure)?.changed ?? []).flatMap(({ expected, actual }) =>
    failure.spec.output.columns.flatMap(({ name }, index) => {
      const term = outputTerm(failure, name);
      return term && !sameJson(expected[index], actual[index]) ? [{ term, expected, actual, index }] : [];
    }),
  );
}
