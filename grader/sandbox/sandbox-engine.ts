import type { Engine, Program, Task } from '../model/engine.ts';
import { loadOperator } from './load.ts';
import { Machine } from './machine/machine.ts';
import { withWatchdog } from './machine/slices.ts';
import { Replay } from './replay.ts';
import { constantsOf } from './source/constants.ts';

/** Runs a student's TypeScript operator in QuickJS, in WebAssembly. */
export const sandboxEngine: Engine = {
  async prepare(task: Task): Promise<Program> {
    const operator = await loadOperator(task);
    return {
      outline: { columns: operator.outputColumns, constants: constantsOf(operator.module.code) },
      replay: (events, options = {}) =>
        withWatchdog((watch) => {
          const replay = new Replay(operator, events);
          return Machine.lend(replay, (machine) => watch(replay.run(machine, options), replay.budget));
        }),
    };
  },
};
