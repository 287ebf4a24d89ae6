import type { Engine } from '../model/engine.ts';
import { loadProgram } from './program.ts';
import { constantsOf } from './source/constants.ts';
import { transpile } from './source/transpile.ts';

/** Runs a student's TypeScript operator in QuickJS, in WebAssembly. */
export const sandboxEngine: Engine = {
  async prepare(task) {
    const module = await transpile(task.text, task.file);
    const { outline, budget, replay } = await loadProgram(module, task);
    return { outline: { ...outline, constants: constantsOf(module.code) }, budget, replay };
  },
};
