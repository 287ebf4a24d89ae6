// After a pass: what the answer keeps in state, and what that would cost in a job that runs for months.
import { count } from '../checks/show.ts';
import type { Exercise, Spec, Submission } from '../course/exercise.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { type ExplainedNode, type KeptState, located } from '../model/explanation.ts';
import { formatDuration } from '../model/time.ts';
import { allOf } from '../model/words.ts';
import { withProgram } from './engines.ts';

const STATELESS = 'It keeps nothing in state, so in production its memory and its checkpoints stay small for ever.';

/** Past this many, the names of an operator's states are left out. */
const NAMED_STATES = 6;

/** Paragraphs. There are none for an answer that only Flink can run. */
export async function debriefOf({ spec }: Exercise, submission: Submission): Promise<string[]> {
  try {
    return await withProgram(spec, submission, 'reference', async (program) => {
      const { plan } = program.outline;
      if (submission.language === 'ts') return operatorDebrief(spec, program);
      return plan ? queryDebrief(plan.nodes) : [];
    });
  } catch (error) {
    if (error instanceof Unsupported || error instanceof InvalidSubmission) return [];
    throw error;
  }
}

function queryDebrief(nodes: readonly ExplainedNode[]): string[] {
  const byCost = new Map<string, string[]>();
  for (const node of nodes) {
    if (!node.state) continue;
    const cost = costOf(node.state);
    byCost.set(cost, [...(byCost.get(cost) ?? []), `${located(node)} keeps ${node.state.keeps}.`]);
  }
  const paragraphs = [...byCost].map(([cost, kept]) => [...new Set(kept), `In production, ${cost}.`].join(' '));
  return paragraphs.length > 0 ? paragraphs : [STATELESS];
}

function costOf({ bound, ttl = 0 }: KeptState): string {
  return {
    watermark:
      'the watermark clears what is no longer needed, so the size follows the keys and the traffic, not the age of the job. Rows pile up while an input stalls',
    clock: 'the clock clears this state, so its size follows the traffic and not the age of the job',
    ttl: `the TTL clears this state, so it holds about ${formatDuration(ttl)} of traffic. A row that comes later than that finds nothing`,
    keys: 'this state grows with each new key and is saved in checkpoints. That is cheap for a fixed set of keys, and endless for keys such as order ids',
    nothing:
      'nothing bounds this state, so the disk, the checkpoints and the time to recover grow for as long as the job runs',
  }[bound];
}

/** An operator has no plan, so it is measured on the longest written scenario. */
async function operatorDebrief({ scenarios, state }: Spec, program: Program): Promise<string[]> {
  const [longest] = scenarios.toSorted((a, b) => b.events.length - a.events.length);
  if (!longest) return [];
  const trace = await program.replay(longest.events, {
    measureStateAfter: longest.events.map((_, index) => index + 1),
  });
  const peaks = new Map<string, number>();
  for (const [name, size] of trace.state.flatMap(({ sizes }) => Object.entries(sizes))) {
    if (size > (peaks.get(name) ?? 0)) peaks.set(name, size);
  }
  const where = `In the scenario "${longest.name}"`;
  if (peaks.size === 0) return [`${where}, it kept nothing in state.`];
  const held = [...peaks].map(([name, size]) =>
    name.endsWith('timers') ? count(size, name.slice(0, -1)) : `${count(size, 'value')} in ${name}`,
  );
  const shown = held.length > NAMED_STATES ? [...held.slice(0, NAMED_STATES), 'more'] : held;
  const cost = state
    ? 'On a long stream its state stopped growing, so in production its checkpoints would not grow with the age of the job.'
    : 'In production, state is saved in checkpoints and stays until your code or a TTL removes it. This exercise does not check that it stays bounded.';
  return [`${where}, its state held up to ${allOf(shown)}. ${cost}`];
}
