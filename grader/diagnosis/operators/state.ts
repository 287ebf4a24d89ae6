// Mistakes in reading and writing state.
import { showRow } from '../../checks/show.ts';
import { sameJson } from '../../model/format.ts';
import { nearest } from '../../model/nearest.ts';
import { type Data, Fields, isList, Tagged } from '../../sandbox/data.ts';
import type { Call, Read } from '../../sandbox/journal.ts';
import { showData } from '../../sandbox/show-data.ts';
import { batchRowsOf } from '../difference.ts';
import type { Diagnosis } from '../rule.ts';
import { showEvent } from '../words.ts';
import { deeds, type Observed, showKey, spareEmissions, whereOf } from './observed.ts';

export function copyNotWrittenBack(observed: Observed): Diagnosis | undefined {
  for (const call of observed.calls) {
    for (const read of deeds([call], 'read').filter(gained)) {
      // Adding the same to the state and to a copy of it is fine, in either order.
      const written = [...deeds([call], 'write'), ...deeds([call], 'remove')].some(({ state }) => state === read.state);
      if (written || !readsAgain(observed.calls, call, read.state)) continue;
      return {
        code: 'copy-not-written-back',
        message:
          `At ${showEvent(call.event)} the operator read ${showData(read.copy)} from ${read.state} and changed it to ` +
          `${showData(read.changedTo)}, but did not write it back. A read gives a copy, so the state stayed as it ` +
          'was. Only update(), add() or put() changes it.',
        ...whereOf(observed, read),
      };
    }
  }
  return undefined;
}

export function stateNeverWritten(observed: Observed): Diagnosis | undefined {
  const { calls, allCalls } = observed;
  const written = new Set(deeds(allCalls, 'write').map(({ state }) => state));
  const everRead = new Set(deeds(allCalls, 'read').map(({ state }) => state));
  const read = deeds(calls, 'read').find(({ state }) => !written.has(state));
  if (!read) return undefined;
  const unread = [...written].filter((state) => !everRead.has(state));
  const meant = unread.find((state) => nearest(nameIn(read.state), [nameIn(state)]));
  // Names that are made up from the rows are often read before any row has written them.
  if (!meant && !observed.module.code.includes(`"${nameIn(read.state)}"`)) return undefined;
  const advice = meant
    ? `It writes ${meant} and never reads that: both the kind and the name must be the same.`
    : 'State changes only through update(), add() or put(), and never through a value that was read from it.';
  return {
    code: 'state-never-written',
    message: `The operator reads ${read.state}, which is always empty: it is never written, here or on any written scenario. ${advice}`,
    ...whereOf(observed, read),
  };
}

export function stateOverwritten(observed: Observed): Diagnosis | undefined {
  const { calls, lost, spare, spec } = observed;
  if (spec.output.mode !== 'append' || lost.length <= spare.length) return undefined;
  const seen = new Set(deeds(calls, 'read').flatMap(({ found }) => found));
  for (const write of deeds(calls, 'write')) {
    const { overwrote, call, state } = write;
    if (!overwrote || seen.has(overwrote) || overwrote.writer === call) continue;
    const kept = scalarsOf(write.value).map(String);
    const gone = scalarsOf(overwrote.value).filter((value) => !kept.includes(String(value)));
    const row = lost.find((values) => values.some((value) => gone.some((old) => String(old) === String(value))));
    if (!row) continue;
    return {
      code: 'state-overwritten',
      message:
        `At ${showEvent(call.event)}, ${showData(write.value)} took the place of ${showData(overwrote.value)} in ` +
        `${state} for the key ${showKey(call)}. Nothing had read the old value, and the result lacks ` +
        `${showRow(row)}. A value or a map's entry holds one thing, and several rows can wait under one key.`,
      ...whereOf(observed, write),
    };
  }
  return undefined;
}

export function totalOverwritten(observed: Observed): Diagnosis | undefined {
  const { calls, model } = observed;
  const [wrong] = spareEmissions(observed);
  if (!wrong || !['sum', 'count', 'count_star'].some((name) => model.functions.has(name))) return undefined;
  const seen = new Set(deeds(calls, 'read').flatMap(({ found }) => found));
  const used = deeds([wrong.call], 'read').flatMap(({ state, found }) =>
    found.map(({ writer }) => ({ state, writer })),
  );
  const write = used
    .flatMap(({ state, writer }) => deeds([writer], 'write').filter((deed) => deed.state === state))
    .find(({ overwrote, call }) => overwrote && overwrote.writer !== call && !seen.has(overwrote));
  if (!write) return undefined;
  return {
    code: 'state-overwritten',
    message:
      `${showRow(wrong.row)} comes from ${write.state}. At ${showEvent(write.call.event)}, ${showData(write.value)} ` +
      `took the place of ${showData(write.overwrote?.value)} there, which nothing had read. A write replaces: it does not add up.`,
    ...whereOf(observed, write),
  };
}

export function emittedTwice(observed: Observed): Diagnosis | undefined {
  if (observed.spec.output.mode !== 'append') return undefined;
  const [spare, right] = [spareEmissions(observed), batchRowsOf(observed)];
  for (const again of spare.filter(({ row }) => right.some((other) => sameJson(other, row)))) {
    const first = spare.find(({ row }) => sameJson(row, again.row));
    if (!first || first.call === again.call || !again.call.timer) continue;
    const readBefore = deeds([first.call], 'read').flatMap(({ found }) => found);
    const reread = deeds([again.call], 'read').filter(({ found }) => found.some((held) => readBefore.includes(held)));
    if (reread.length === 0) continue;
    return {
      code: 'emitted-twice',
      message:
        `${showRow(again.row)} was emitted at ${showEvent(first.call.event)}, and by a later timer at ` +
        `${showEvent(again.call.event)} again: what it was made from was still in state. A +I is for good, so a ` +
        'row that is done with must be removed.',
      ...whereOf(observed, again),
    };
  }
  return undefined;
}

export function nullKeysMatch(observed: Observed): Diagnosis | undefined {
  const { program, model } = observed;
  const spare = spareEmissions(observed);
  const [first] = spare;
  if (!first || program.reads.length < 2 || model.joins.length === 0) return undefined;
  const nullKey = ({ key }: Call): boolean => scalarsOf(key?.data).includes(null);
  const matched = (call: Call): boolean => deeds([call], 'read').some(({ found }) => found.length > 0);
  if (!spare.every(({ call }) => nullKey(call) && matched(call))) return undefined;
  return {
    code: 'null-keys-match',
    message:
      `${showRow(first.row)} was emitted for the key ${showKey(first.call)}. To \`keyBy\`, null is a key like any ` +
      "other, so such rows meet. In the batch model's join, NULL equals nothing, not even NULL.",
    ...whereOf(observed, first),
  };
}

export function emptyStateInASum(observed: Observed): Diagnosis | undefined {
  const columns = observed.trace.columns.map(({ name }) => name);
  const change = observed.trace.steps.flatMap(({ changes }) => changes).find(({ row }) => row.some(Number.isNaN));
  if (!change) return undefined;
  const write = deeds(observed.calls, 'write').find(({ value }) => scalarsOf(value).some(Number.isNaN));
  const read =
    write && deeds([write.call], 'read').find(({ state, copy }) => state === write.state && copy === undefined);
  if (!read) return undefined;
  return {
    code: 'empty-state-in-a-sum',
    message:
      `${columns[change.row.findIndex(Number.isNaN)]} came out as NaN. At ${showEvent(read.call.event)}, ` +
      `${read.state} had nothing yet and gave undefined, and arithmetic on undefined gives NaN, which the operator ` +
      'then stored. Say what to start from.',
    ...whereOf(observed, read),
  };
}

/** Whether the copy now holds something that it did not. Sorting it or taking from it loses nothing. */
function gained({ copy, changedTo }: Read): boolean {
  if (changedTo === undefined) return false;
  const [had, has] = [scalarsOf(copy), scalarsOf(changedTo)];
  return has.length > had.length || new Set([...had, ...has]).size > new Set(had).size;
}

function readsAgain(calls: readonly Call[], call: Call, state: string): boolean {
  const later = calls.slice(calls.indexOf(call) + 1).filter(({ key }) => key?.id === call.key?.id);
  return deeds(later, 'read').some((read) => read.state === state);
}

function scalarsOf(data: Data): Data[] {
  if (isList(data)) return data.flatMap(scalarsOf);
  if (data instanceof Fields) return scalarsOf(data.values);
  return data instanceof Tagged ? scalarsOf(data.parts) : [data];
}

function nameIn(state: string): string {
  return state.slice(state.indexOf('"') + 1, -1);
}
