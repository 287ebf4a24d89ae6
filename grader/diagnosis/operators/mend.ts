// Tests a guess at the cause: if the operator comes out right with that one thing mended, the guess holds.
import type { AnyNode } from 'acorn';
import { checkChanges } from '../../checks/changelog.ts';
import { checkConvergence } from '../../checks/convergence.ts';
import type { Submission } from '../../course/exercise.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { nodesOf, placeOfNode } from '../../sandbox/source/syntax.ts';
import { consequence } from '../difference.ts';
import type { Diagnosis } from '../rule.ts';
import { MOST_STEPS, type Observed, type ObservingRule, programOf } from './observed.ts';

/** The JavaScript that would stand in the node's place. The student never sees it. */
export interface Mend extends Pick<Diagnosis, 'code' | 'message'> {
  readonly node: AnyNode;
  readonly replacement: string;
}

export type Guess = (node: AnyNode, textOf: (node: AnyNode) => string, observed: Observed) => Mend | readonly Mend[];

/** For one answer, over all its checks. */
const MOST_MENDS = 60;

interface Record {
  /** The mended texts that have been tried, and whether each passed the written scenarios. */
  readonly tried: Map<string, boolean>;
  steps: number;
}

const records = new WeakMap<Submission, Record>();

/** A rule that reports the first guess whose mended operator passes the failing scenario and every written one. */
export function tested(...guesses: readonly Guess[]): ObservingRule {
  return async (observed) => {
    const { module } = observed;
    const nodes = nodesOf(module.code);
    const textOf = ({ start, end }: AnyNode): string => module.code.slice(start, end);
    const mends = guesses.flatMap((guess) => nodes.flatMap((node) => guess(node, textOf, observed)));
    for (const { node, replacement, code, message } of mends) {
      const mended = module.code.slice(0, node.start) + replacement + module.code.slice(node.end);
      if (!(await comesOutRight(observed, mended))) continue;
      const place = placeOfNode(module, node);
      return { code, message: `On line ${place?.line}, ${message}${consequence(observed)}`, place };
    }
    return undefined;
  };
}

async function comesOutRight({ spec, submission, scenario, module }: Observed, code: string): Promise<boolean> {
  const record = records.get(submission) ?? { tried: new Map(), steps: 0 };
  records.set(submission, record);
  const spent = record.tried.size >= MOST_MENDS || record.steps > 5 * MOST_STEPS;
  if (!(record.tried.get(code) ?? !spent)) return false;
  record.tried.set(code, false);
  let program: Observed['program'] | undefined;
  try {
    program = await programOf({ ...module, code }, spec, MOST_STEPS);
    for (const input of new Set([scenario, ...spec.scenarios])) {
      const trace = await program.replay(input.events, { maxSteps: MOST_STEPS });
      if (checkChanges(spec, input, trace).length > 0 || (await checkConvergence(spec, input, trace)).length > 0) {
        return false;
      }
    }
    record.tried.set(code, true);
    return true;
  } catch (error) {
    if (!(error instanceof InvalidSubmission)) throw error;
    return false;
  } finally {
    record.steps += program?.budget.spent ?? MOST_STEPS;
  }
}
