// `npm run bench`: measures the grader beside Apache Flink, and prints one table. docs/speed.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { findInstallation } from '../flink/installation.ts';
import { UsageError } from '../model/errors.ts';
import { answer } from './rows/answer.ts';
import { wholeClass } from './rows/class.ts';
import { cold } from './rows/cold.ts';
import { edit } from './rows/edit.ts';
import { stream } from './rows/stream.ts';
import { type Figure, tableOf } from './table.ts';

/** `answer` is last, since its JVM stays until this process ends. */
const ROWS = { cold, stream, class: wholeClass, edit, answer };

async function run({ only, quick = false }: { only?: readonly string[]; quick?: boolean }): Promise<void> {
  const skipped = whyNoFlink();
  const scratch = mkdtempSync(join(tmpdir(), 'rowkind-bench-'));
  const figures: Figure[] = [];
  try {
    for (const [name, measure] of Object.entries(ROWS)) {
      if (only && !only.includes(name)) continue;
      console.error(`Measuring: ${name}`);
      figures.push(...(await measure({ quick, hasFlink: !skipped, scratch })));
    }
  } finally {
    // A row that fails does not cost the minutes that those before it took.
    console.log(`\n${tableOf(figures)}`);
    rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}.`);
  if (skipped) console.log(`Flink's figures were skipped. ${skipped}`);
}

function whyNoFlink(): string | undefined {
  try {
    findInstallation();
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

await new Command('npm run bench --')
  .description('Measures the grader beside Apache Flink.')
  .addOption(new Option('--only <row...>', 'measure only these').choices(Object.keys(ROWS)))
  .option('--quick', 'smaller inputs and fewer runs')
  .action(run)
  .parseAsync();
