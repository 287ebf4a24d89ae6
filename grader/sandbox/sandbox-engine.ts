import type { Budget } from '../model/budget.ts';
import type { Engine, Program, Task } from '../model/engine.ts';
import { operatorBudget } from './allowances.ts';
import { loadOperator } from './load.ts';
import { Machine } from './machine/machine.ts';
import { Replay } from './replay.ts';
import { constantsOf } from './source/constants.ts';

/** Setting the watchdog starts a thread, so quick pieces of work share one for this long. */
const SLICE_MILLISECONDS = 200;

/** Runs a student's TypeScript operator in QuickJS, in WebAssembly. */
export const sandboxEngine: Engine = {
  async prepare(task: Task): Promise<Program> {
    const budget = operatorBudget();
    const operator = await loadOperator(task, budget);
    return {
      outline: { columns: operator.outputColumns, constants: constantsOf(operator.module.code) },
      budget,
      replay: (events, options = {}) =>
        budget.draw(() => {
          const replay = new Replay(operator, events, options, budget);
          return Machine.lend(replay, (machine) => watchInSlices(replay.run(machine), budget));
        }, options.maxSteps),
    };
  },
};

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
