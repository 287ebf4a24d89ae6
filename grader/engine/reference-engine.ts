import { at } from '../model/arrays.ts';
import type { Program, ReplayOptions, Task } from '../model/engine.ts';
import { InvalidSubmission, messageOf, Unsupported } from '../model/errors.ts';
import type { Events } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { fingerprintOf } from '../sql/plan/fingerprint.ts';
import { nodesOf, stateName } from '../sql/plan/node.ts';
import type { Plan, PlannedOutput } from '../sql/plan/plan.ts';
import { planQuery } from '../sql/plan-query.ts';
import { compileQuery, type Query, replay } from './replay.ts';
import { Compiler } from './runtime/compiler.ts';
import { sharing } from './shared-replays.ts';
import { mayStall, queryBudget } from './time-limit.ts';

interface ReferenceProgram extends Program {
  replay(events: Events, options?: ReplayOptions): Promise<Trace>;
}

/** Runs Flink SQL in this process, and emits what Apache Flink 2.2.0 emits. */
export const referenceEngine: { prepare(task: Task): Promise<ReferenceProgram> } = {
  prepare: (task) => prepare(task).catch(ownFault),
};

async function prepare(task: Task): Promise<ReferenceProgram> {
  const budget = queryBudget();
  const planAndCompile = (): Query => {
    const query = { plan: chosenOutput(planQuery(task), task), tables: task.tables, compiler: new Compiler(), budget };
    compileQuery(query);
    return query;
  };
  const query = await budget.draw(() => budget.watch(planAndCompile));
  const stalls = mayStall(task.text);
  const { roots, outline } = query.plan;
  const shared = sharing(task.tables, budget, () => ({
    fingerprint: fingerprintOf(query.plan),
    stateNames: roots.flatMap(nodesOf).map(stateName).join(),
    outline,
  }));
  const run = (events: Events, asked: ReplayOptions): Trace =>
    shared(events, asked, (options) => {
      const work = (): Trace => replay(query, events, options);
      return stalls ? budget.watch(work, events.length) : budget.time(work);
    });
  return {
    outline,
    budget,
    replay: (events, options = {}) => budget.draw(() => run(events, options), options.maxSteps).catch(ownFault),
  };
}

function chosenOutput({ outputs }: Plan, { sinkTable }: Task): PlannedOutput {
  const output = outputs.find(({ outline }) => outline.sink?.table === sinkTable) ?? at(outputs, 0);
  const sinkTables = outputs.flatMap(({ outline }) => outline.sink?.table ?? []);
  return outputs.length === 1 ? output : { ...output, outline: { ...output.outline, sinkTables } };
}

/** An error that we did not mean to throw is our bug, and must not cost the student a grade. */
function ownFault(error: unknown): never {
  if (error instanceof InvalidSubmission || error instanceof Unsupported) throw error;
  const reason = messageOf(error);
  const gap = new Unsupported(`The reference engine failed on this query, through a fault of its own: ${reason}`);
  gap.cause = error;
  throw gap;
}
