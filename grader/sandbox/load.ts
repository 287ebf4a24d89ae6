import type { Budget } from '../model/budget.ts';
import type { Task } from '../model/engine.ts';
import { Random } from '../model/random.ts';
import { CLOCK_START } from '../model/table.ts';
import type { Column } from '../model/types.ts';
import { Allowances } from './allowances.ts';
import { type Input, inputsNamed } from './inputs.ts';
import { Log } from './log.ts';
import type { Image } from './machine/heap.ts';
import { Machine } from './machine/machine.ts';
import { drawFraction, type Request } from './protocol.ts';
import type { Module } from './source/module.ts';
import { transpile } from './source/transpile.ts';

/** An operator whose top level has run, and which has seen no input. */
export interface LoadedOperator {
  readonly module: Module;
  readonly image: Image;
  readonly inputs: readonly Input[];
  readonly outputColumns: readonly Column[];
  /** What the top level logged. */
  readonly logs: readonly string[];
}

export async function loadOperator(task: Task, budget: Budget): Promise<LoadedOperator> {
  const module = await transpile(task.text, task.file);
  return budget.draw(async () => {
    const allowances = new Allowances(0);
    const [log, random] = [new Log(allowances), new Random('top level')];
    let names: string[] = [];
    const answer = (request: Request): string | undefined => {
      if (request[0] === 'tables') names = JSON.parse(request[1]);
      if (request[0] === 'log') log.add(JSON.parse(request[1]));
      return request[0] === 'random' ? drawFraction(random) : undefined;
    };
    const image = await Machine.lend({ module, budget, now: CLOCK_START, answer }, (machine) =>
      budget.watch(() => machine.load()),
    );
    const inputs = inputsNamed(names, task.tables);
    return { module, image, inputs, outputColumns: task.outputColumns ?? [], logs: log.take() };
  });
}
