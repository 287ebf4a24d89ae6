import { at } from '../model/arrays.ts';
import type { Engine, Program, Task } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { planQuery } from '../sql/plan-query.ts';
import { allowance, TIME } from './limits.ts';
import { compileQuery, replay } from './replay.ts';
import { Compiler } from './runtime/compiler.ts';
import { mayStall, withinTime } from './time-limit.ts';

/** Runs Flink SQL in this process, and emits what Apache Flink 2.2.0 emits. */
export const referenceEngine: Engine = {
  prepare: async (task) => owningFaults(() => prepare(task)),
};

function prepare(task: Task): Program {
  const stalls = mayStall(task.text);
  const guarded = <T>(events: number, work: () => T): T =>
    stalls ? withinTime(allowance(TIME, events), work) : work();
  // The planner evaluates constants, which can take as long as any row.
  const plan = at(guarded(0, () => planQuery(task)).outputs, 0);
  const query = { plan, tables: task.tables, compiler: new Compiler() };
  compileQuery(query);
  return {
    outline: plan.outline,
    replay: async (events, options) => owningFaults(() => guarded(events.length, () => replay(query, events, options))),
  };
}

/** An error that we did not mean to throw is our bug, and must not cost the student a grade. */
function owningFaults<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    const gap = new Unsupported(`The reference engine failed on this query, through a fault of its own: ${reason}`);
    gap.cause = error;
    throw gap;
  }
}
