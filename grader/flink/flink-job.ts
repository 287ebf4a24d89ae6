import { allowance, OUTPUT_ROWS } from '../engine/limits.ts';
import type { Task } from '../model/engine.ts';
import type { InputEvent } from '../model/table.ts';
import type { Outline, Trace } from '../model/trace.ts';
import { dependsOnClock } from './clock.ts';
import { feed } from './feed.ts';
import { type FlinkOperator, isInsertOnly, readPlan, resultOf } from './flink-plan.ts';
import type { Answer, Request, Transport } from './protocol.ts';
import { readColumns, readSteps } from './read-answer.ts';
import { refusalError } from './refusal.ts';
import { screenScript } from './script.ts';

/** A submission as Flink alone sees it, faults and all. */
export interface FlinkJob {
  readonly outline: Outline;
  readonly plan: readonly FlinkOperator[];
  dependsOnClock(events: readonly InputEvent[]): boolean;
  replay(events: readonly InputEvent[]): Promise<Trace>;
}

export async function planOnFlink(task: Task, transport: Transport): Promise<FlinkJob> {
  const { wire, inputs, sink, sinkTables } = screenScript(task);

  async function ask(request: Request): Promise<Answer> {
    const answer = await transport(request);
    if ('causes' in answer) throw refusalError(answer, request.events ? 'run' : 'plan');
    return answer;
  }

  const planned = await ask({ script: wire });
  const plan = readPlan(planned.plan);
  const mode = isInsertOnly(resultOf(plan)) ? 'append' : 'updating';
  const outline: Outline = {
    mode,
    columns: readColumns(planned),
    ...(sink && { sink }),
    ...(sinkTables && { sinkTables }),
  };
  const tables = task.tables.map((table) => table.name);
  const watermarked = inputs.filter((input) => input.hasWatermark).map((input) => input.table.name);
  return {
    outline,
    plan,
    dependsOnClock: (events) => dependsOnClock(wire, plan, events, task.text),
    async replay(events) {
      const maxRows = allowance(OUTPUT_ROWS, events.length);
      const { steps = [] } = await ask({ script: wire, events: feed(inputs, events), tables, maxRows });
      return { ...outline, engine: 'flink', steps: readSteps(steps, outline.columns, watermarked), state: [] };
    },
  };
}
