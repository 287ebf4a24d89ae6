import type { Budget } from '../model/budget.ts';
import type { Task } from '../model/engine.ts';
import { Random } from '../model/random.ts';
import { CLOCK_START } from '../model/table.ts';
import type { Column } from '../model/types.ts';
import { allowancesFor } from './allowances.ts';
import { drawFraction } from './host.ts';
import { type Input, inputsNamed } from './inputs.ts';
import { Log } from './log.ts';
import type { Image } from './machine/heap.ts';
import { Machine } from './machine/machine.ts';
import type { Requests } from './protocol.ts';
import type { Module } from './source/module.ts';

/** An operator whose top level has run, and which has seen no input. */
export interface LoadedOperator {
  readonly module: Module;
  readonly image: Image;
  readonly inputs: readonly Input[];
  readonly outputColumns: readonly Column[];
  /** What the top level logged. */
  readonly logs: readonly string[];
}

export function loadOperator(
  module: Module,
  task: Omit<Task, 'text' | 'file'>,
  budget: Budget,
  maxSteps?: number,
): Promise<LoadedOperator> {
  return budget.draw(async () => {
    const [log, random] = [new Log(allowancesFor(0)), new Random('top level')];
    let names: readonly string[] = [];
    const requests: Partial<Requests> = {
      tables: (given) => {
        names = given as string[];
      },
      log: (line) => log.add(line),
      random: () => drawFraction(random),
      clone: (value) => value,
    };
    const image = await Machine.lend({ module, budget, now: CLOCK_START, requests }, (machine) =>
      budget.watch(() => machine.load()),
    );
    const inputs = inputsNamed(names, task.tables);
    return { module, image, inputs, outputColumns: task.outputColumns ?? [], logs: log.take() };
  }, maxSteps);
}
