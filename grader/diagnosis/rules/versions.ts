// A join that reads a dimension as it is now, where the batch model reads it as it was.

import type { Term } from '../../model/plan-summary.ts';
import { allOf } from '../../model/words.ts';
import { type Arrival, arrivalsOf, isTimed, keysMatch, type Timed } from '../arrivals.ts';
import { batchReads, batchReadsVersions } from '../batch-model.ts';
import { differenceOf, sourcesOf } from '../difference.ts';
import { type Join, joinedTables, operators, under } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival, showTime } from '../words.ts';

export function regularJoinToVersions(failure: Failure): Diagnosis | undefined {
  for (const join of operators(failure, 'regular-join')) {
    const tables = joinedTables(join) ?? [];
    const dimension = tables.find((table) => batchReadsVersions(failure, table));
    const facts = tables.find((table) => table !== dimension);
    if (dimension === undefined || facts === undefined) continue;
    const diagnosis = unversioned(failure, join, facts, dimension) ?? readsLatest(failure, join, facts, dimension);
    if (diagnosis) return { ...diagnosis, place: join.place };
  }
  return undefined;
}

function unversioned(failure: Failure, join: Join, facts: string, dimension: string): Diagnosis | undefined {
  const source = under(join, 'source').find(({ table }) => table === dimension);
  if (source?.source !== 'append' || under(join, 'deduplicate', 'top-n', 'group-aggregate').length > 0)
    return undefined;
  const versions = arrivalsOf(failure, dimension);
  const fact = arrivalsOf(failure, facts).find(
    (row) => versions.filter((other) => keysMatch(join.keys, row, other)).length > 1,
  );
  const example =
    fact && join.conditions.length === 0
      ? ` So ${showArrival(fact)} was joined to every one of its key's records.`
      : '';
  const lacks = allOf(['a changelog with a primary key', ...(source.watermark ? [] : ['a watermark'])]);
  return {
    code: 'table-not-versioned',
    message: `As you declared it, ${dimension} is an append-only log: a new record of a key is one more row, and replaces nothing.${example} To be read as of a time, it needs to be ${lacks}.`,
  };
}

function readsLatest(failure: Failure, join: Join, facts: string, dimension: string): Diagnosis | undefined {
  const versions = arrivalsOf(failure, dimension).filter(isTimed);
  const lesson = `A regular join knows only the current row of ${dimension}, and revises old rows whenever that changes. It cannot read the version in force at an earlier time.`;
  for (const fact of wronglyJoined(failure, facts)) {
    const latest = versions.findLast((version) => keysMatch(join.keys, fact, version));
    if (!latest || latest.time <= fact.time) continue;
    const fate = join.conditions.length > 0 ? 'its version has been replaced by' : 'was joined to';
    const message = `${showArrival(fact)} happened at ${showTime(fact.time)}, but ${fate} ${showArrival(latest)}, which holds only from ${showTime(latest.time)}. ${lesson}`;
    return { code: 'regular-join-reads-latest', message, event: Math.max(fact.event, latest.event) };
  }
  // Whatever this input shows, the join is why the query is updating and why its state grows.
  return failure.check === 'convergence' ? undefined : { code: 'regular-join-reads-latest', message: lesson };
}

export function lookupReadsNow(failure: Failure): Diagnosis | undefined {
  const history = failure.spec.tables.find(({ name }) => batchReadsVersions(failure, name))?.name;
  for (const join of operators(failure, 'lookup-join')) {
    const [facts, external] = joinedTables(join) ?? [];
    if (!history || !facts || !external || batchReads(failure, external)) continue;
    // The history is taken to name its key as the external table does.
    const keys = join.keys.map(([left, right]) => [left, inTable(right, history)] as const);
    for (const fact of wronglyJoined(failure, facts)) {
      const versions = arrivalsOf(failure, history)
        .filter(isTimed)
        .filter((row) => keysMatch(keys, fact, row));
      const read = arrivalsOf(failure, external, fact.event).findLast((row) => keysMatch(join.keys, fact, row));
      const cause = mistimedLookup(fact, read, versions);
      if (!cause) continue;
      const message = `${showArrival(fact)} happened at ${showTime(fact.time)}, but ${cause}`;
      return { code: 'lookup-join-reads-now', message, place: join.place, event: fact.event };
    }
  }
  return undefined;
}

function mistimedLookup(fact: Timed, read: Arrival | undefined, versions: readonly Timed[]): string | undefined {
  const lesson = 'A lookup join reads the row as it is when the query runs';
  const later = versions.findLast(({ time, event }) => time > fact.time && event < fact.event);
  if (read && later) {
    return `got ${showArrival(read)}, from after the change of ${showTime(later.time)}. ${lesson}. That passes on live traffic, and is wrong in a replay.`;
  }
  const awaited = versions.findLast(({ time, event }) => time <= fact.time && event > fact.event);
  return (
    awaited && `was answered before its version, ${showArrival(awaited)}, had arrived. ${lesson}, and never waits.`
  );
}

function inTable(term: Term, table: string): Term {
  return term.origin ? { ...term, origin: { ...term.origin, table } } : term;
}

export function asOfAnotherTime(failure: Failure): Diagnosis | undefined {
  if (!differenceOf(failure)?.lost.length) return undefined;
  for (const join of operators(failure, 'temporal-join')) {
    const [column, dimension] = [join.time?.origin?.column, joinedTables(join)?.[1]];
    if (!column || !dimension || !batchReadsVersions(failure, dimension) || batchReads(failure, column)) continue;
    // The batch model may spell out a computed event time.
    const stored = failure.spec.tables.some(({ columns }) => columns.some(({ name }) => name === column));
    if (!stored) continue;
    const message = `The join reads ${dimension} as of ${column}, but the batch model picks the version by another time.`;
    return { code: 'as-of-another-time', message, place: join.place };
  }
  return undefined;
}

/** The facts behind the rows that the result lacks. */
function wronglyJoined(failure: Failure, facts: string): Timed[] {
  const difference = differenceOf(failure);
  return difference?.lost.flatMap((row) => sourcesOf(failure, row, facts, difference.event)).filter(isTimed) ?? [];
}

/** A view that loses old versions: a GROUP BY, or a ranking over a table that is a changelog already. */
export function rankedChangelog(failure: Failure): Diagnosis | undefined {
  for (const join of operators(failure, 'temporal-join')) {
    const [facts, table] = joinedTables(join) ?? [];
    const [rank] = join.inputs
      .slice(1)
      .flatMap((versions) => under(versions, 'deduplicate', 'top-n', 'group-aggregate'));
    if (!facts || !table || !rank || !batchReadsVersions(failure, table)) continue;
    const grouped = rank.operator === 'group-aggregate';
    if (!grouped && rank.inputs[0]?.mode !== 'updating') continue;
    const lost = differenceOf(failure)?.lost.flatMap((row) => sourcesOf(failure, row, facts, 'end')) ?? [];
    for (const fact of lost.filter(isTimed)) {
      const versions = arrivalsOf(failure, table)
        .filter(isTimed)
        .filter((version) => keysMatch(join.keys, fact, version));
      const inForce = versions.findLast(({ time }) => time <= fact.time);
      const next = versions.find(({ time }) => time > fact.time);
      if (!inForce || !next) continue;
      if (grouped) {
        const message = `${showArrival(fact)} needs ${showArrival(inForce)}. But the join reads a GROUP BY over ${table}, which has one current row for each group and no history. When ${showArrival(next)} came, it took that version back.`;
        return { code: 'aggregate-has-no-versions', message, place: rank.place, event: next.event };
      }
      const message = `${showArrival(fact)} needs ${showArrival(inForce)}. But ${table} is a changelog already, and when ${showArrival(next)} came, the ranking over it deleted that version from its very start. Only an append-only log needs a ranking.`;
      return { code: 'ranked-changelog', message, place: rank.place, event: next.event };
    }
  }
  return undefined;
}
