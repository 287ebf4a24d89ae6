// The right values, in the wrong columns.
import type { JsonRow } from '../../checks/finding.ts';
import { showRow } from '../../checks/show.ts';
import { at } from '../../model/arrays.ts';
import { sameJson } from '../../model/format.ts';
import { differenceOf } from '../difference.ts';
import { outputTerm } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';

export function swappedColumns(failure: Failure): Diagnosis | undefined {
  const { lost = [], spare = [] } = differenceOf(failure) ?? {};
  if (lost.length === 0 || lost.length !== spare.length) return undefined;
  const { columns } = failure.spec.output;
  const valuesAt = (rows: readonly JsonRow[], index: number): string[] =>
    rows.map((row) => JSON.stringify(row[index])).sort();
  const holds = (yours: number, wanted: number): boolean => sameJson(valuesAt(spare, yours), valuesAt(lost, wanted));
  const misplaced = [...columns.keys()].filter((index) => !holds(index, index));
  const homes = misplaced.map((yours) => misplaced.find((wanted) => holds(yours, wanted)));
  if (misplaced.length < 2 || homes.includes(undefined) || new Set(homes).size < homes.length) return undefined;

  const [name, home] = [misplaced[0], homes[0]].map((index) => at(columns, index ?? 0).name);
  const value = outputTerm(failure, name ?? '')?.text;
  const evidence = `${value} lands in the column ${name}, and belongs in ${home}: you have ${showRow(at(spare, 0))}.`;
  const { sink } = failure.trace;
  if (!sink)
    return { code: 'swapped-columns', message: `${evidence} The result's columns are matched by their names.` };
  const message = `${evidence} INSERT INTO fills the columns of ${sink.table} by position. The names in the SELECT are ignored.`;
  return { code: 'insert-by-position', message };
}
