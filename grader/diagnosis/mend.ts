// Tests a guess at the cause: if the query comes out right with that one thing mended, the guess holds.

import { checkChanges, checkOutline } from '../checks/changelog.ts';
import { checkConvergence } from '../checks/convergence.ts';
import type { Scenario, Submission } from '../course/exercise.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { at } from '../model/arrays.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { type Edit, QueryText } from '../sql/syntax/query-text.ts';
import { consequence } from './difference.ts';
import { type Diagnosis, type Failure, findingOf, type Rule } from './rule.ts';

/** A guess at the cause, and the edits that would remove it. The student never sees the edits. */
export interface Mend extends Diagnosis {
  readonly edits: readonly Edit[];
}

export type Guesses = (query: QueryText, failure: Failure) => Mend[];

/** These keep a failing answer's report quick. Past them there is only no diagnosis. */
const MOST_TOKENS = 1500;
const MOST_MENDS = 100;
const MOST_STEPS = 200_000;
const GENERATED_SCENARIOS = 2;

/** The mended texts of an answer that have been tried, and those that proved wrong. */
const records = new WeakMap<Submission, { tried: Set<string>; wrong: Set<string> }>();

/** A rule that reports the first guess whose mended query passes the failing scenario, and the spec's own. */
export function tested(...sources: readonly Guesses[]): Rule {
  return async (failure) => {
    const query = new QueryText(failure.submission.text);
    if (!failure.trace.plan || query.tokens.length > MOST_TOKENS || findingOf(failure, 'wrong-columns'))
      return undefined;
    for (const guesses of sources) {
      for (const { edits, ...diagnosis } of guesses(query, failure)) {
        if (!(await comesOutRight(failure, edited(failure.submission.text, edits)))) continue;
        const place = query.tokens.find(({ start }) => start >= at(edits, 0).start)?.place;
        // The final result, so that both checks say the same.
        return { place, ...diagnosis, message: diagnosis.message + consequence({ ...failure, findings: [] }) };
      }
    }
    return undefined;
  };
}

function edited(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, replacement }) => result.slice(0, start) + replacement + result.slice(end), text);
}

/** Puts text behind the token at `index`, or with -1 before the whole script. */
export function insertion({ tokens }: QueryText, index: number, text: string): Edit {
  const offset = tokens[index]?.end ?? 0;
  return { name: `add ${text}`, start: offset, end: offset, replacement: ` ${text} ` };
}

async function comesOutRight({ spec, submission, scenario }: Failure, text: string): Promise<boolean> {
  const record = records.get(submission) ?? { tried: new Set(), wrong: new Set() };
  records.set(submission, record);
  // With several sinks, a text can be right for one and wrong for another.
  const key = `${spec.sinkTable} ${text}`;
  if (record.wrong.has(key) || (record.tried.size >= MOST_MENDS && !record.tried.has(text))) return false;
  record.tried.add(text);
  try {
    const program = await referenceEngine.prepare({ ...spec, text, file: submission.file });
    const passes = async (input: Scenario): Promise<boolean> => {
      const trace = await program.replay(input.events, { maxSteps: MOST_STEPS });
      return checkChanges(spec, input, trace).length + (await checkConvergence(spec, input, trace)).length === 0;
    };
    let right = checkOutline(spec, program.outline).length === 0;
    for (const written of spec.scenarios) right &&= await passes(written);
    // A few short scenarios can be passed by chance.
    const generated = right ? await generateScenarios(spec, 1) : [];
    for (const longer of generated.slice(0, GENERATED_SCENARIOS)) right &&= await passes(longer);
    if (right) return spec.scenarios.includes(scenario) || (await passes(scenario));
  } catch (error) {
    if (!(error instanceof InvalidSubmission || error instanceof Unsupported)) throw error;
  }
  record.wrong.add(key);
  return false;
}

/** The answer as it is, on an input that differs from the failing one in what a rule suspects. */
export async function replayOn({ spec, submission }: Failure, events: readonly InputEvent[]): Promise<Trace> {
  const program = await referenceEngine.prepare({ ...spec, text: submission.text, file: submission.file });
  return program.replay(events, { maxSteps: MOST_STEPS });
}
