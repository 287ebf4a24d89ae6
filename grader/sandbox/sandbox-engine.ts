import type { Engine } from '../model/engine.ts';
import { Machine } from './machine/machine.ts';
import { loadProgram } from './program.ts';
import { constantsOf } from './source/constants.ts';
import { transpile } from './source/transpile.ts';

/** Runs a student's TypeScript operator in QuickJS, in WebAssembly. */
export const sandboxEngine: Engine = {
  async prepare(task) {
    const [module] = await Promise.all([transpile(task.text), Machine.start()]);
    const { outline, budget, replay } = await loadProgram(module, task);
    return { outline: { ...outline, constants: constantsOf(module.code) }, budget, replay };
  },
};
