// Kinds of row that the batch model keeps and the operator leaves out.
import type { JsonRow } from '../../checks/finding.ts';
import { showRow } from '../../checks/show.ts';
import { sameJson } from '../../model/format.ts';
import { differenceOf, resultOf } from '../difference.ts';
import type { Diagnosis, Failure } from '../rule.ts';

export function unmatchedRowDropped(failure: Failure): Diagnosis | undefined {
  const { lost = [], spare = [] } = differenceOf(failure) ?? {};
  const outer = failure.model.joins.some(({ type }) => ['left', 'right', 'full'].includes(type));
  const result = resultOf(failure);
  if (!outer || !lost[0] || spare.length > 0 || result.length === 0) return undefined;
  if (!lost.every((row) => row.includes(null)) || result.some((row) => row.includes(null))) return undefined;
  return {
    code: 'unmatched-row-dropped',
    message:
      `The result lacks ${showRow(lost[0])}, and only rows with a NULL are missing. The batch model's join is an ` +
      'outer one: a row that finds no partner still comes out.',
  };
}

export function repeatsDropped(failure: Failure): Diagnosis | undefined {
  const { lost = [], spare = [] } = differenceOf(failure) ?? {};
  const result = resultOf(failure);
  const onceOnly = (row: JsonRow): boolean => result.filter((other) => sameJson(other, row)).length === 1;
  if (failure.model.mergesRows || !lost[0] || spare.length > 0 || !lost.every(onceOnly)) return undefined;
  return {
    code: 'repeats-dropped',
    message:
      `The result has ${showRow(lost[0])} once, and the batch answer has it more often. Equal rows are still ` +
      'separate rows, but a Set, or the key of a map, keeps only one of them.',
  };
}
