// `grade open`. It is a bundle of its own, so that no other command loads a server.
import { basename, dirname, resolve } from 'node:path';
import { courseExercises, exerciseIdOf, exercisesIn, isExercise } from '../course/load.ts';
import { UsageError } from '../model/errors.ts';
import { startWorkbench, type Workbench } from '../workbench/server.ts';
import { EXIT, reportFault } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { print } from './output.ts';
import { findTarget } from './target.ts';

export interface OpenFlags extends Omit<SharedFlags, 'engine'> {
  readonly port?: number;
  readonly browser: boolean;
}

/** It goes on serving until the process is interrupted. */
export async function openCommand(name: string | undefined, flags: OpenFlags): Promise<number> {
  let workbench: Workbench;
  try {
    workbench = await startWorkbench({ ...flags, ...courseAround(name) }, flags.port ?? 0);
  } catch (error) {
    // The other bundle has its own `UsageError`, and would not know this one.
    return reportFault(error);
  }
  print(`The workbench is at ${workbench.address}\nPress Ctrl-C to stop it.\n`);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => workbench.close().finally(() => process.exit()));
  if (flags.browser) await openBrowser(workbench.address);
  return EXIT.passed;
}

/** One exercise opens with the rest of its course beside it. */
function courseAround(name: string | undefined): { folders: string[]; start?: string } {
  const named = name === undefined ? (isExercise('.') ? ['.'] : courseExercises()) : findTarget([name]).folders;
  const [first, second] = named;
  if (first === undefined)
    throw new UsageError('There is no course here. Run this in the folder that holds exercises/.');
  if (second !== undefined) return { folders: named };
  const parent = dirname(resolve(first));
  return { folders: basename(parent) === 'exercises' ? exercisesIn(parent) : named, start: exerciseIdOf(first) };
}

async function openBrowser(address: string): Promise<void> {
  const advise = (): void => void process.stderr.write('No browser could be started. Open that address yourself.\n');
  const { default: open } = await import('open');
  await open(address).then((child) => child.on('error', advise), advise);
}
