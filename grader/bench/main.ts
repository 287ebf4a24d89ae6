// `npm run bench`: measures the grader beside another version and Apache Flink, and prints one table. docs/speed.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { findInstallation } from '../flink/installation.ts';
import { UsageError } from '../model/errors.ts';
import { Checkout } from './checkout.ts';
import { writeFigures } from './manual.ts';
import { answer } from './rows/answer.ts';
import { wholeClass } from './rows/class.ts';
import { cold } from './rows/cold.ts';
import { edit } from './rows/edit.ts';
import { languages } from './rows/languages.ts';
import { stream } from './rows/stream.ts';
import { type Figure, tableOf } from './table.ts';

/** `answer` is last, since its JVM stays until this process ends. */
const ROWS = { cold, languages, class: wholeClass, stream, edit, answer };

interface Flags {
  readonly only?: readonly string[];
  readonly quick?: boolean;
  readonly baseline?: string;
  readonly unshared: number;
  readonly write?: boolean;
}

async function run(flags: Flags): Promise<void> {
  const skipped = whyNoFlink();
  const scratch = mkdtempSync(join(tmpdir(), 'rowkind-bench-'));
  let figures: Figure[];
  try {
    figures = await measureRows(flags, !skipped, scratch);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    process.exitCode = 2;
    return console.error(error.message);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  const machine = `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  console.log(`\n${tableOf(figures)}\n${machine}.`);
  if (flags.write && !process.exitCode) writeFigures(figures, machine);
  if (!flags.baseline) console.log("The baseline's figures were skipped. Name a built checkout with --baseline.");
  if (skipped) console.log(`Flink's figures were skipped. ${skipped}`);
}

async function measureRows(flags: Flags, hasFlink: boolean, scratch: string): Promise<Figure[]> {
  const { only, quick = false, unshared } = flags;
  const ours = new Checkout('.', join(scratch, 'ours'));
  const baseline = flags.baseline === undefined ? undefined : new Checkout(flags.baseline, join(scratch, 'baseline'));
  const figures: Figure[] = [];
  for (const [name, measure] of Object.entries(ROWS)) {
    if (only && !only.includes(name)) continue;
    console.error(`Measuring: ${name}, after ${Math.round(process.uptime())} s`);
    try {
      const measured = await measure({ quick, hasFlink, scratch, ours, baseline, unshared });
      console.error(tableOf(measured));
      figures.push(...measured);
    } catch (error) {
      // A row that fails does not cost the minutes that the others take.
      console.error(error);
      figures.push({ work: name, ours: 'FAILED' });
      process.exitCode = 1;
    }
  }
  return figures;
}

function classSize(text: string): number {
  if (!/^[1-9]\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 10 or more.');
  return Number(text);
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
  .description('Measures the grader beside another version and Apache Flink.')
  .addOption(new Option('--only <row...>', 'measure only these').choices(Object.keys(ROWS)))
  .option('--baseline <folder>', 'a built checkout of another version, to compare with')
  .option('--unshared <students>', 'the size of the class that shares no verdicts', classSize, 100)
  .option('--quick', 'smaller inputs and fewer runs')
  .addOption(new Option('--write', 'put the table into docs/speed.md').conflicts(['only', 'quick']))
  .action(run)
  .parseAsync();
