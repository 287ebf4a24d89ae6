// A join that drops the rows with no partner where the batch model keeps them, or the other way round.
import type { JsonRow } from '../../checks/finding.ts';
import { showRow } from '../../checks/show.ts';
import { type Arrival, arrivalsOf, keysMatch } from '../arrivals.ts';
import { batchJoinOf } from '../batch-model.ts';
import { type Difference, differenceOf, sourcesOf } from '../difference.ts';
import { allowsNull, JOINS, type Join, joinedTables, operators, outputTerm, readsTable, under } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

export function droppedUnmatchedRow(failure: Failure): Diagnosis | undefined {
  const difference = differenceOf(failure);
  // Another branch of a union may bring the unmatched rows.
  if (!difference || operators(failure, 'union').length > 0) return undefined;
  for (const join of operators(failure, ...JOINS)) {
    const tables = joinedTables(join) ?? [];
    const optional = tables.find((table) => batchJoinOf(failure, table) === 'left');
    const kept = tables.find((table) => table !== optional);
    if (optional === undefined || kept === undefined) continue;
    const padded = difference.missing.find((row) => isPadded(failure, row, optional));
    const alone = unmatched(failure, join, kept, optional, difference.lost, difference);
    const evidence = alone
      ? `${showArrival(alone)} has no partner in ${optional}, and the batch model keeps it.`
      : padded && `The batch model keeps ${showRow(padded)}, with nothing from ${optional}.`;
    const cause = evidence && causeOfLoss(failure, join, optional, alone !== undefined);
    if (cause) return { ...cause, message: `${evidence} ${cause.message}` };
  }
  return undefined;
}

function causeOfLoss(failure: Failure, join: Join, optional: string, alone: boolean): Diagnosis | undefined {
  const { place } = join;
  const undone = `Such a row has NULL in every column of ${optional}, so a WHERE on one of them removes it: the outer join has become an inner one. What counts as a partner is for the join to decide, not for a later filter.`;
  if (join.joinType === 'inner') {
    return join.writtenAs
      ? { code: 'where-undoes-outer-join', message: undone, place }
      : { code: 'inner-for-left', message: 'An inner join drops every row that finds none.', place };
  }
  if (join.joinType === (joinedTables(join)?.[0] === optional ? 'left' : 'right')) {
    const message = `Your outer join preserves the rows of ${optional}, and drops those of the other side that find no partner.`;
    return { code: 'outer-join-on-the-wrong-side', message, place };
  }
  const condition = operators(failure, 'filter')
    .filter((filter) => under(filter, join.operator).includes(join))
    .flatMap(({ conditions }) => conditions)
    .find((term) => readsTable(term, optional));
  if (!condition) return undefined;
  if (!allowsNull(condition)) {
    return { code: 'where-undoes-outer-join', message: undone, place };
  }
  if (alone) return undefined;
  const message = `Your join found that row a partner, and the WHERE then removed the joined row whole. Allowing NULL there saves only the rows that matched nothing. What counts as a partner is for the join to decide, not for a later filter.`;
  return { code: 'where-after-outer-join', message, place };
}

export function leftForInner(failure: Failure): Diagnosis | undefined {
  const difference = differenceOf(failure);
  if (!difference) return undefined;
  const filters = operators(failure, 'filter').flatMap(({ conditions }) => conditions);
  for (const join of operators(failure, ...JOINS)) {
    const [left, right] = joinedTables(join) ?? [];
    if (!left || !right || join.joinType !== 'left' || batchJoinOf(failure, right) !== 'inner') continue;
    if (filters.some((term) => readsTable(term, right))) continue;
    const alone = unmatched(failure, join, left, right, difference.spare, difference);
    const padded = difference.extra.find((row) => isPadded(failure, row, right));
    const subject = alone ? showArrival(alone) : padded && `The extra row ${showRow(padded)}`;
    if (!subject) continue;
    const message = `${subject} has no partner in ${right}. A left join keeps such a row, and the batch model leaves it out.`;
    return { code: 'left-for-inner', message, place: join.place, event: alone?.event };
  }
  return undefined;
}

/** Whether an output row is NULL wherever it reads a table. */
function isPadded(failure: Failure, row: JsonRow, table: string): boolean {
  const values = row.filter((_, index) => {
    const term = outputTerm(failure, failure.spec.output.columns[index]?.name ?? '');
    return term && readsTable(term, table);
  });
  return values.length > 0 && values.every((value) => value === null);
}

/** A row of `table`, behind one of the wrong `rows`, whose key no row of `other` has. */
function unmatched(
  failure: Failure,
  join: Join,
  table: string,
  other: string,
  rows: readonly JsonRow[],
  { event }: Difference,
): Arrival | undefined {
  const partners = arrivalsOf(failure, other, event);
  const isLater = (partner: Arrival, row: Arrival): boolean =>
    join.operator === 'temporal-join' && (partner.time ?? 0) > (row.time ?? Number.POSITIVE_INFINITY);
  return rows
    .flatMap((row) => sourcesOf(failure, row, table, event))
    .find((row) => partners.every((partner) => keysMatch(join.keys, row, partner) === false || isLater(partner, row)));
}
