// Too many rows, from a query that never looks at a column which the batch model tests.
import { showRow } from '../../checks/show.ts';
import { differenceOf } from '../difference.ts';
import { JOINS, operators } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';

export function joinWithoutKey(failure: Failure): Diagnosis | undefined {
  const { extra: [extra] = [], missing = [] } = differenceOf(failure) ?? {};
  const join = operators(failure, ...JOINS).find(({ keys }) => keys.length === 0);
  const [equality] = failure.model.equalities;
  if (!join || !equality || !extra || missing.length > 0) return undefined;
  if (join.conditions.some(({ text }) => / = /.test(text))) return undefined;
  const message = `The join has no equality between its two sides, so it pairs rows whatever their ${equality[0]}, and made ${showRow(extra)}.`;
  return { code: 'join-without-key', message, place: join.place };
}

export function missingCondition(failure: Failure): Diagnosis | undefined {
  const { extra: [extra] = [], lost = [] } = differenceOf(failure) ?? {};
  if (!extra || lost.length > 0) return undefined;
  const words = new Set(failure.submission.text.toLowerCase().match(/\w+/g));
  const stored = failure.spec.tables.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase()));
  const untested = failure.model.comparisons.find(({ column }) => stored.includes(column) && !words.has(column));
  if (!untested) return undefined;
  const message = `Your result has a row too many, ${showRow(extra)}. The batch model tests ${untested.column}, and the query never looks at that column.`;
  return { code: 'missing-condition', message };
}
