import type { ExpectedKinds, Scenario, Spec } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import { adds, type Change, type RowKind } from '../model/change.ts';
import { continuesAfter, type InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { type Row, rowKey } from '../model/values.ts';
import type { Finding, WrongChange } from './finding.ts';
import { foldFor } from './fold.ts';
import { changeToJson, count, showChange } from './show.ts';

const SHOWN_KINDS = 16;

/** What a spec's `emits` and `atEnd` would have to say for this trace: one list for each event, then one for the end. */
export function emittedKinds(spec: Spec, trace: Trace): RowKind[][] {
  return comparedChanges(spec, trace).map((changes) => changes.map(({ kind }) => kind));
}

/** The first change whose kind, or whose event, is not the expected one. */
export function compareKinds(spec: Spec, { expected, events }: Scenario, trace: Trace): Finding | undefined {
  if (!expected) return undefined;
  const { net, steps, actual, all, wanted, index } = lineUp(spec, expected, events, trace);
  if (index < 0) return undefined;
  const { event } = at(trace.steps, index);
  const [want, got] = [wanted[index] ?? [], at(actual, index)];

  if (expected.timed) {
    const subject = event === 'end' ? 'The end of input' : `Event ${event}`;
    const message = net
      ? `${subject} should ${describeNet(want)}, but your changes ${describeNet(got)}.`
      : `${subject} should emit ${showKinds(want)}, but emitted ${showKinds(got)}.`;
    if (wanted.flat().join() !== actual.flat().join()) return { code: 'wrong-kinds', message, event };
    const when = got.length > want.length ? 'too early' : 'too late';
    return { code: 'wrong-timing', message: `The kinds are right, but come ${when}. ${message}`, event };
  }

  const offset = got.findIndex((kind, position) => kind !== want[position]);
  const position = actual.slice(0, index).flat().length + (offset < 0 ? got.length : offset);
  const change = at(steps, index)[offset];
  const shown = change && showChange(changeToJson(change, trace.columns));
  const kind = want[offset < 0 ? got.length : offset];
  const first = kind ? `should be ${kind}, but ${shown ? `is ${shown}` : 'never came'}` : `is one too many: ${shown}`;
  const whole = `Expected ${showKinds(all)}; got ${showKinds(actual.flat())}.`;
  return { code: 'wrong-kinds', message: `${net ? 'Net change' : 'Change'} ${position + 1} ${first}. ${whole}`, event };
}

/** Where `compareKinds` finds its fault: a step, counting from 0, and the change in it if one is to blame. */
export function firstWrongKind(
  spec: Spec,
  { expected, events }: Scenario,
  trace: Trace,
): (WrongChange & { step: number }) | undefined {
  if (!expected) return undefined;
  const { net, actual, wanted, index: step } = lineUp(spec, expected, events, trace);
  if (step < 0) return undefined;
  const [want, got] = [wanted[step] ?? [], at(actual, step)];
  if (net) return { step, expected: `this event to ${describeNet(want)}` };
  const change = got.findIndex((kind, position) => kind !== want[position]);
  if (change < 0) return { step, expected: `${showKinds(want.slice(got.length))} here` };
  return { step, change, expected: want[change] ?? 'no change here' };
}

/** The emitted and the expected kinds of each step, and the first step at which they differ, or -1. */
function lineUp(spec: Spec, expected: ExpectedKinds, events: readonly InputEvent[], trace: Trace) {
  const net = spec.output.compare === 'net';
  const steps = comparedChanges(spec, trace);
  const actual = steps.map((changes) => changes.map(({ kind }) => kind));
  const all = expected.timed ? expected.steps.flat() : expected.kinds;
  const listed = expected.timed ? expected.steps : cutLike(all, actual);
  // A net effect has no order of its own.
  const wanted = net ? listed.map((kinds) => [...kinds].sort().reverse()) : listed;
  // Of a source's -U and +U only the two together count. Their net effect may be less than that of each in turn.
  const together = (kinds: readonly (readonly RowKind[])[], step: number): string | number => {
    const both = kinds.slice(step, step + 2).flat();
    return net ? 2 * both.filter(adds).length - both.length : both.join();
  };
  const agreesAsOne = (step: number): boolean =>
    spec.output.converge === 'every-event' &&
    continuesAfter(events, step) &&
    together(actual, step) === together(wanted, step);
  const index = actual.findIndex(
    (kinds, step) => kinds.join() !== wanted[step]?.join() && !agreesAsOne(step) && !agreesAsOne(step - 1),
  );
  return { net, steps, actual, all, wanted, index };
}

function comparedChanges(spec: Spec, trace: Trace): (readonly Change[])[] {
  if (spec.output.compare === 'exact') return trace.steps.map(({ changes }) => changes);
  const fold = foldFor(trace);
  return trace.steps.map(({ changes }) => {
    const balances = new Map<string, { row: Row; balance: number }>();
    const move = (row: Row, by: number): void => {
      const key = rowKey(row);
      balances.set(key, { row, balance: (balances.get(key)?.balance ?? 0) + by });
    };
    for (const change of changes) {
      const left = fold.apply(change);
      if (left) move(left, -1);
      if (adds(change.kind)) move(change.row, 1);
    }
    const repeated = (kind: RowKind, sign: number): Change[] =>
      [...balances.values()].flatMap(({ row, balance }) => Array(Math.max(0, sign * balance)).fill({ kind, row }));
    return [...repeated('-D', -1), ...repeated('+I', 1)];
  });
}

/** Cuts a sequence into pieces as long as the given ones. The last piece takes what is left. */
function cutLike(kinds: readonly RowKind[], pieces: readonly (readonly RowKind[])[]): RowKind[][] {
  let end = 0;
  return pieces.map(({ length }, index) => {
    end += length;
    return kinds.slice(end - length, index === pieces.length - 1 ? undefined : end);
  });
}

function showKinds(kinds: readonly RowKind[]): string {
  const more = kinds.length > SHOWN_KINDS ? ` … (${kinds.length} in all)` : '';
  return kinds.length === 0 ? 'nothing' : kinds.slice(0, SHOWN_KINDS).join(' ') + more;
}

function describeNet(kinds: readonly RowKind[]): string {
  const added = kinds.filter(adds).length;
  const removed = kinds.length - added;
  if (kinds.length === 0) return 'leave the result as it is';
  return [removed && `remove ${count(removed, 'row')}`, added && `add ${count(added, 'row')}`]
    .filter(Boolean)
    .join(' and ');
}
