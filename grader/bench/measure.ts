import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { at, total } from '../model/arrays.ts';

export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return at(sorted, values.length >> 1);
}

export function mean(values: readonly number[]): number {
  return total(values, (value) => value) / values.length;
}

/** What a program prints. It must end with the expected status. */
export function outputOf(
  command: string,
  args: readonly string[],
  expected: number = 0,
  env?: NodeJS.ProcessEnv,
): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8', env });
  if (status !== expected) throw new Error(`${[command, ...args].join(' ')} failed: ${error?.message ?? stderr}`);
  return stdout;
}

/** Runs another of the benchmark's entry points in a fresh process, and reads the JSON that it prints. */
export function resultOf<T>(entry: string | URL, args: readonly (string | number)[] = []): T {
  const file = fileURLToPath(entry instanceof URL ? entry : new URL(`./${entry}.js`, import.meta.url));
  return JSON.parse(outputOf(process.execPath, ['--expose-gc', file, ...args.map(String)]));
}
