// What a join to a row's own array loses, or repeats.
import { showRow, showValue } from '../../checks/show.ts';
import { arrivalsOf, valueIn } from '../arrivals.ts';
import { changedValues, differenceOf, sourcesOf } from '../difference.ts';
import { operators } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

export function unnestDropsEmpty(failure: Failure): Diagnosis | undefined {
  // Another branch of a union may bring those rows.
  if (operators(failure, 'union').length > 0) return undefined;
  for (const { joinType, collection, place } of operators(failure, 'unnest')) {
    const { table, column } = collection.origin ?? {};
    if (joinType !== 'inner' || !table || !column) continue;
    const empty = differenceOf(failure)
      ?.missing.flatMap((row) => sourcesOf(failure, row, table, 'end'))
      .find((arrival) => Object.keys(valueIn(arrival, column) ?? []).length === 0);
    if (!empty) continue;
    const message = `${showArrival(empty)} has nothing in ${column}, and the batch model keeps it. UNNEST makes no row of that, and a cross join drops every row that has no partner.`;
    return { code: 'unnest-drops-empty', message, place, event: empty.event };
  }
  return undefined;
}

export function unnestRepeatsValue(failure: Failure): Diagnosis | undefined {
  for (const { collection, place } of operators(failure, 'unnest')) {
    const { table, column } = collection.origin ?? {};
    if (!table || !column) continue;
    for (const { term, expected, actual, index } of changedValues(failure)) {
      const [read, ...others] = term.columns;
      const plain = term.origin !== undefined || /^(CAST\()?SUM\([^()]*\)/.test(term.text);
      if (!plain || read?.table !== table || read.column === column || others.length > 0) continue;
      const candidates = term.origin ? sourcesOf(failure, actual, table, 'end') : arrivalsOf(failure, table);
      const several = candidates.find((arrival) => Object.keys(valueIn(arrival, column) ?? []).length > 1);
      if (!several || Math.abs(Number(actual[index])) <= Math.abs(Number(expected[index]))) continue;
      const message = `UNNEST repeats a row's own columns beside each of its ${column}, so the ${read.column} of ${showValue(valueIn(several, read.column) ?? null)} in ${showArrival(several)} counts once for each. You have ${showRow(actual)} where the batch model has ${showRow(expected)}.`;
      return { code: 'unnest-repeats-value', message, place, event: several.event };
    }
  }
  return undefined;
}
