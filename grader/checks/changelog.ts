// The changelog check: is it the right kind of query? It never compares values with the right answer.
import type { Output, Scenario, Spec } from '../course/exercise.ts';
import { adds, type Change } from '../model/change.ts';
import type { Outline, Sink, Trace } from '../model/trace.ts';
import type { Finding } from './finding.ts';
import { foldFor } from './fold.ts';
import { compareKinds } from './kinds.ts';
import { changeToJson, showChange } from './show.ts';

const WRONG_MODE = {
  append:
    'The query is updating: it can take back rows that it has emitted. ' +
    'This exercise asks for an append-only one, which emits only +I whatever the input.',
  updating:
    'The query is append-only: it can never revise a row that it has emitted. This exercise asks for an updating one.',
};

/** What can be told before any input: the planned mode and the sink. An operator has neither. */
export function checkOutline({ output }: Spec, { mode, sink }: Outline): Finding[] {
  if (mode === undefined) return [];
  const sinkFault = output.sink && compareSink(output.sink, sink);
  return [
    ...(mode === output.mode ? [] : [{ code: 'wrong-mode', message: WRONG_MODE[output.mode] }]),
    ...(sinkFault ? [{ code: 'wrong-sink', message: sinkFault }] : []),
  ];
}

/** The findings on one replay. They do not name the scenario: the caller knows whether it may be shown. */
export function checkChanges(spec: Spec, scenario: Scenario, trace: Trace): Finding[] {
  const kinds = compareKinds(spec, scenario, trace);
  // Where the plan is updating, `checkOutline` has said so.
  const mustAppend = spec.output.mode === 'append' && trace.mode !== 'updating';
  return [mustAppend && findRevision(trace), findAbsentRetraction(trace), kinds].filter((finding) => !!finding);
}

function compareSink(wanted: NonNullable<Output['sink']>, sink: Sink | undefined): string | undefined {
  const wantedKey = wanted.primaryKey && `PRIMARY KEY (${wanted.primaryKey.join(', ')})`;
  const description = `'connector' = '${wanted.connector}'${wantedKey ? ` and ${wantedKey}` : ''}`;
  if (!sink) return `The query writes to no table. Declare one with ${description}, and INSERT INTO it.`;
  if (sink.connector !== wanted.connector) {
    return `${sink.table} has 'connector' = '${sink.connector}', but this exercise asks for ${description}.`;
  }
  const names = (key: readonly string[] = []): string => JSON.stringify(key.map((name) => name.toLowerCase()).sort());
  if (!wantedKey || names(sink.primaryKey) === names(wanted.primaryKey)) return undefined;
  const key = sink.primaryKey ? `PRIMARY KEY (${sink.primaryKey.join(', ')})` : 'no primary key';
  return `${sink.table} has ${key}, but this exercise asks for ${wantedKey}.`;
}

function findRevision(trace: Trace): Finding | undefined {
  const found = findChange(trace, ({ kind }) => kind !== '+I');
  const rule = 'but this exercise is append-only: a row is emitted once, as +I, when it is final';
  return found && { code: 'not-append', message: `${found.shown} was emitted, ${rule}.`, event: found.event };
}

function findAbsentRetraction(trace: Trace): Finding | undefined {
  if (trace.steps.every(({ changes }) => changes.every(({ kind }) => adds(kind)))) return undefined;
  const fold = foldFor(trace);
  const found = findChange(trace, (change) => !fold.apply(change) && !adds(change.kind));
  const fault =
    'takes back a row that is not in the result. A retraction repeats, value for value, a row emitted earlier';
  return found && { code: 'absent-retraction', message: `${found.shown} ${fault}.`, event: found.event };
}

function findChange(
  trace: Trace,
  test: (change: Change) => boolean,
): { event: number | 'end'; shown: string } | undefined {
  for (const { event, changes } of trace.steps) {
    const change = changes.find(test);
    if (change) return { event, shown: showChange(changeToJson(change, trace.columns)) };
  }
  return undefined;
}
