import { referenceEngine } from '../engine/reference-engine.ts';
import type { Engine, Program, ReplayOptions, Task } from '../model/engine.ts';
import { InvalidSubmission, LimitExceeded, Unsupported } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { rowKey } from '../model/values.ts';
import { type Attempt, attempt } from './attempt.ts';
import { type Fault, faultOf } from './faults.ts';
import { type FlinkJob, planOnFlink } from './flink-job.ts';
import { askJvm } from './jvm.ts';

/**
 * Runs SQL on Apache Flink. The reference engine runs beside it: it lends its plan summary and its wording of an
 * error, and takes over a replay that needs the virtual clock or the size of the state.
 */
export const flinkEngine: Engine = { prepare };

async function prepare(task: Task): Promise<Program> {
  const reference = await attempt(referenceEngine.prepare(task));
  if (reference instanceof LimitExceeded) throw reference;
  const job = await planOnFlink(task, askJvm).catch((error) => inOurWords(error, reference));
  const fault = faultOf(job.plan, task.text);
  if (fault?.always) throw ungradedFor(fault);
  const plan = reference instanceof Error ? undefined : reference.outline.plan;
  // Flink's plan does not name the key by which a sink without one gets its updates.
  const sink = reference instanceof Error ? job.outline.sink : reference.outline.sink;
  const lent = { plan, ...(sink && { sink }) };
  return {
    outline: { ...job.outline, ...lent },
    // Flink counts no steps.
    budget: reference instanceof Error ? { spent: 0, left: Number.POSITIVE_INFINITY } : reference.budget,
    replay: async (events, options) => ({ ...(await replay({ job, reference, fault }, events, options)), ...lent }),
  };
}

async function replay(
  { job, reference, fault }: { job: FlinkJob; reference: Attempt<Program>; fault: Fault | undefined },
  events: readonly InputEvent[],
  options: ReplayOptions | undefined,
): Promise<Trace> {
  const need = options?.measureStateAfter ? 'the size of its state' : job.dependsOnClock(events) && 'the virtual clock';
  if (need && reference instanceof Error) {
    throw new Unsupported(`Flink cannot give this query ${need}. ${reference.message}`, reference.place);
  }
  const expected = reference instanceof Error ? reference : await attempt(reference.replay(events, options));
  if (need || expected instanceof LimitExceeded) {
    if (expected instanceof Error) throw expected;
    return expected;
  }
  const trace = await job.replay(events).catch((error) => inOurWords(error, expected));
  if (fault && (expected instanceof Error || changesOf(expected) !== changesOf(trace))) throw ungradedFor(fault);
  return trace;
}

/** Where neither engine runs a query, the reference engine's reason is the one that teaches. */
function inOurWords(error: unknown, ours: unknown): never {
  throw (error instanceof InvalidSubmission || error instanceof Unsupported) && ours instanceof InvalidSubmission
    ? ours
    : error;
}

function ungradedFor({ explanation }: Fault): Unsupported {
  return new Unsupported(`${explanation} That is Flink's fault, not the query's: grade it with --engine reference.`);
}

function changesOf({ steps }: Trace): string {
  return JSON.stringify(steps.map(({ changes }) => changes.map(({ kind, row }) => kind + rowKey(row)).sort()));
}
