import { createHash } from 'node:crypto';
import { sharing } from '../engine/shared-replays.ts';
import type { Budget } from '../model/budget.ts';
import type { Program, ReplayOptions, Task } from '../model/engine.ts';
import type { InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { allowancesFor, operatorBudget } from './allowances.ts';
import { OperatorHost } from './host.ts';
import { type Journal, RecordingHost } from './journal.ts';
import { loadOperator } from './load.ts';
import { Machine } from './machine/machine.ts';
import { Replay } from './replay.ts';
import type { Module } from './source/module.ts';

/** Setting the watchdog starts a thread, so quick pieces of work share one for this long. */
const SLICE_MILLISECONDS = 200;

export interface OperatorProgram extends Program {
  /** The tables that `keyBy` names. */
  readonly reads: readonly string[];
  /** A slower replay, which records all that the operator does. */
  journal(events: readonly InputEvent[], maxSteps: number): Promise<Journal>;
}

/** `maxSteps` is for its top level. */
export async function loadProgram(
  module: Module,
  task: Omit<Task, 'text' | 'file'>,
  maxSteps?: number,
): Promise<OperatorProgram> {
  const budget = operatorBudget();
  const operator = await loadOperator(module, task, budget, maxSteps);
  const shared = sharing(task.tables, budget, () => ({
    fingerprint: createHash('sha256')
      .update(JSON.stringify([module.code, operator.outputColumns]))
      .digest('hex'),
  }));
  const run = (host: OperatorHost, events: readonly InputEvent[], asked: ReplayOptions): Promise<Trace> => {
    const replay = new Replay(operator, host, events, budget);
    return Machine.lend(replay, (machine) => {
      const work = (options: ReplayOptions): Trace => watchInSlices(replay.run(machine, options), budget);
      return host instanceof RecordingHost ? work(asked) : shared(events, asked, work);
    });
  };
  return {
    outline: { columns: operator.outputColumns },
    budget,
    reads: operator.inputs.map(({ table }) => table.name),
    replay: (events, options = {}) =>
      budget.draw(
        () => run(new OperatorHost(operator, allowancesFor(events.length)), events, options),
        options.maxSteps,
      ),
    journal: (events, maxSteps) =>
      budget.draw(async () => {
        const host = new RecordingHost(operator, allowancesFor(events.length));
        return { calls: host.calls, trace: await run(host, events, {}) };
      }, maxSteps),
  };
}

/** The watchdog is set anew as the work goes on, so that it cuts off a piece that hangs, and never a long replay. */
function watchInSlices<T>(pieces: Iterator<void, T>, budget: Budget): T {
  for (;;) {
    const end = performance.now() + SLICE_MILLISECONDS;
    const last = budget.watch(() => {
      let piece = pieces.next();
      while (!piece.done && performance.now() < end) piece = pieces.next();
      return piece;
    });
    if (last.done) return last.value;
  }
}
