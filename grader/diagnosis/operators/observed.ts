// Replays a failing operator once more, with a journal, for the rules that ask what it did and not only what it emitted.

import { asOutput } from '../../checks/convergence.ts';
import type { JsonChange, JsonRow } from '../../checks/finding.ts';
import type { Scenario, Submission } from '../../course/exercise.ts';
import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { rowToJson, sameJson } from '../../model/format.ts';
import { placeOnStack } from '../../sandbox/crash.ts';
import type { Act, Call, Journal } from '../../sandbox/journal.ts';
import { loadProgram, type OperatorProgram } from '../../sandbox/program.ts';
import { showData } from '../../sandbox/show-data.ts';
import type { Module } from '../../sandbox/source/module.ts';
import { transpile } from '../../sandbox/source/transpile.ts';
import { differenceOf } from '../difference.ts';
import type { Diagnosis, Failure, Rule } from '../rule.ts';

/** These keep a failing answer's report quick. Past them there is only no diagnosis. */
const MOST_CHARACTERS = 20_000;
const MOST_EVENTS = 300;
const MOST_ACTS = 5000;
export const MOST_STEPS = 2_000_000;

export interface Observed extends Failure {
  readonly module: Module;
  readonly program: OperatorProgram;
  /** On the failing scenario. */
  readonly calls: readonly Call[];
  /** On that and every written one. What an operator does not do in all of these, it never does. */
  readonly allCalls: readonly Call[];
  /** The batch answer's rows that the result lacks, and the result's that the batch answer lacks. */
  readonly lost: readonly JsonRow[];
  readonly spare: readonly JsonRow[];
}

export type ObservingRule = (observed: Observed) => Diagnosis | undefined | Promise<Diagnosis | undefined>;

/** An act, and the call that it is part of. */
export type Deed<Did extends Act['did']> = Extract<Act, { did: Did }> & { readonly call: Call };

interface Subject {
  readonly module: Module;
  readonly program: OperatorProgram;
  readonly journals: Map<Scenario, Journal>;
}

const subjects = new WeakMap<Submission, Subject>();

/** A rule that reports the first of these to answer. */
export function observing(...rules: readonly ObservingRule[]): Rule {
  return async (failure) => {
    try {
      const observed = await observe(failure);
      for (const rule of rules) {
        const diagnosis = observed && (await rule(observed));
        if (diagnosis) return diagnosis;
      }
    } catch (error) {
      // It is too slow to observe, or crashes on an input of a rule's making.
      if (!(error instanceof InvalidSubmission)) throw error;
    }
    return undefined;
  };
}

async function observe(failure: Failure): Promise<Observed | undefined> {
  const { spec, scenario, submission } = failure;
  if (submission.text.length > MOST_CHARACTERS || scenario.events.length > MOST_EVENTS) return undefined;
  const { module, program, journals } = await subjectOf(failure);
  const scenarios = [...new Set([scenario, ...spec.scenarios])].filter(({ events }) => events.length <= MOST_EVENTS);
  for (const each of scenarios) {
    if (!journals.has(each)) journals.set(each, await program.journal(each.events, MOST_STEPS));
  }
  const [calls = [], ...others] = scenarios.map((each) => journals.get(each)?.calls ?? []);
  const allCalls = calls.concat(...others);
  if (allCalls.flatMap(({ acts }) => acts).length > MOST_ACTS) return undefined;
  const { lost = [], spare = [] } = differenceOf(failure) ?? {};
  return { ...failure, module, program, calls, allCalls, lost, spare };
}

async function subjectOf({ spec, submission }: Failure): Promise<Subject> {
  let subject = subjects.get(submission);
  if (!subject) {
    const module = await transpile(submission.text);
    subject = { module, program: await programOf(module, spec), journals: new Map() };
    subjects.set(submission, subject);
  }
  return subject;
}

export function programOf(
  module: Module,
  { tables, output }: Failure['spec'],
  maxSteps?: number,
): Promise<OperatorProgram> {
  return loadProgram(module, { tables, outputColumns: output.columns }, maxSteps);
}

export function deeds<Did extends Act['did']>(calls: readonly Call[], did: Did): Deed<Did>[] {
  return calls.flatMap((call) => call.acts.flatMap((act) => (act.did === did ? ({ ...act, call } as never) : [])));
}

/** The line of the source and the event, for a diagnosis. */
export function whereOf(
  { module }: Observed,
  { stack, call }: { stack: string; call: Call },
): { place: Place | undefined; event: Call['event'] } {
  return { place: placeOnStack(stack, module), event: call.event };
}

export function showKey({ key }: Call): string {
  return showData(key?.data);
}

/** The changes that were emitted, each with its row in the spec's output columns. */
export function emissionsOf({ spec, trace, calls }: Observed): (Deed<'collect'> & JsonChange)[] {
  const changes = trace.steps.flatMap((step) => step.changes);
  const given = changes.map(({ row }) => row);
  const rows = asOutput(spec, given, trace.columns) ?? [];
  return deeds(calls, 'collect').flatMap((deed) => {
    const row = rows[deed.change];
    return row ? { ...deed, kind: at(changes, deed.change).kind, row: rowToJson(row, spec.output.columns) } : [];
  });
}

/** Those whose row the batch answer lacks, or has less often. */
export function spareEmissions(observed: Observed): ReturnType<typeof emissionsOf> {
  return emissionsOf(observed).filter(({ row }) => observed.spare.some((spare) => sameJson(spare, row)));
}
