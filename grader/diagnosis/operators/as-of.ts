// A fact that got the wrong version of a dimension.

import { asOutput } from '../../checks/convergence.ts';
import type { JsonRow } from '../../checks/finding.ts';
import { showRow } from '../../checks/show.ts';
import { rowToJson, sameJson } from '../../model/format.ts';
import { arrivalsOf, isTimed, type Timed, valueIn } from '../arrivals.ts';
import { differenceOf } from '../difference.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival, showTime } from '../words.ts';

const STRICT_COMPARISON = /\s[<>]\s+[a-z_$(]/i;

/** A wrong output row, and the input behind it. */
interface Lookup {
  readonly fact: Timed;
  /** The versions of its key up to its time, the one in force last. */
  readonly versions: readonly Timed[];
  readonly actual: JsonRow;
  /** Whether all that is wrong in the row is NULL. */
  readonly empty: boolean;
  readonly emittedAt: number;
}

export function staleVersion(failure: Failure): Diagnosis | undefined {
  for (const lookup of lookupsOf(failure)) {
    const inForce = lookup?.versions.at(-1);
    if (!lookup || !inForce || inForce.event <= lookup.emittedAt) continue;
    return {
      code: 'stale-version',
      message:
        `${showRow(lookup.actual)} was emitted at event ${lookup.emittedAt}, but the version in force for ` +
        `${showArrival(lookup.fact)} is ${showArrival(inForce)}, which arrived only at event ${inForce.event}. ` +
        "Rows don't arrive in time order: the answer is certain only once the watermark has reached the row's time.",
      event: lookup.emittedAt,
    };
  }
  return undefined;
}

export function boundaryExcluded(failure: Failure): Diagnosis | undefined {
  // On a short scenario, taking the oldest version gives the same trace.
  if (!STRICT_COMPARISON.test(failure.submission.text)) return undefined;
  const lookups = lookupsOf(failure);
  // Had it skipped just that version, it would have found the one before, or else nothing.
  const skipsTie = (lookup: Lookup | undefined): boolean =>
    !!lookup && lookup.versions.at(-1)?.time === lookup.fact.time && lookup.empty === (lookup.versions.length === 1);
  const [first] = lookups;
  const tie = first?.versions.at(-1);
  if (!first || !tie || !lookups.every(skipsTie) || !differsOnlyInValues(failure)) return undefined;
  return {
    code: 'boundary-excluded',
    message:
      `${showArrival(first.fact)} happened at ${showTime(tie.time)}, the very time of ${showArrival(tie)}, and only ` +
      'such rows are wrong here. A version is in force from its own time on, that instant included: ' +
      'is there a < where the batch model has <=?',
    event: Math.max(first.fact.event, tie.event),
  };
}

/** Nothing is missing or extra, and some row is right: otherwise a tie is wrong only because everything is. */
function differsOnlyInValues(failure: Failure): boolean {
  const difference = differenceOf(failure);
  if (!difference || difference.missing.length + difference.extra.length > 0) return false;
  return failure.expected.length > difference.changed.length;
}

/** One for each changed row: undefined where its fact is in doubt. */
function lookupsOf(failure: Failure): (Lookup | undefined)[] {
  const { spec, trace } = failure;
  if (spec.output.mode !== 'append') return [];
  const arrivals = spec.tables.flatMap(({ name }) => arrivalsOf(failure, name)).filter(isTimed);
  const emitted = trace.steps.map(({ changes }) => {
    const rows = changes.map(({ row }) => row);
    return asOutput(spec, rows, trace.columns)?.map((row) => JSON.stringify(rowToJson(row, spec.output.columns)));
  });

  return (differenceOf(failure)?.changed ?? []).map(({ expected, actual }) => {
    const right = spec.output.columns.flatMap(({ name }, index) =>
      sameJson(expected[index], actual[index]) ? [[name, actual[index]] as const] : [],
    );
    const [fact, ...rivals] = arrivals.filter((arrival) => agrees(arrival, right));
    if (!fact || rivals.length > 0) return undefined;
    const values = fact.table.columns.map(({ name }, index) => [name, fact.row[index]] as const);
    const versions = arrivals
      .filter((other) => other.table !== fact.table && other.time <= fact.time && agrees(other, values))
      .sort((a, b) => a.time - b.time);
    return {
      fact,
      versions,
      actual,
      empty: actual.every((value, index) => value === null || value === expected[index]),
      emittedAt: emitted.findLastIndex((rows) => rows?.includes(JSON.stringify(actual))) + 1,
    };
  });
}

/** With no plan to go by, columns of one name are taken to mean one thing. At least one must be shared. */
function agrees(arrival: Timed, values: readonly (readonly [string, unknown])[]): boolean {
  const shared = values.filter(([name]) => valueIn(arrival, name) !== undefined);
  return shared.length > 0 && shared.every(([name, value]) => valueIn(arrival, name) === value);
}
