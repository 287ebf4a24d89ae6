// `npm run differential`: runs generated queries on the reference engine and on Flink, and shrinks each difference.

import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../cli/options.ts';
import { cacheFolder } from '../course/cache.ts';
import { FLINK_VERSION } from '../flink/installation.ts';
import { askJvm } from '../flink/jvm.ts';
import { UsageError } from '../model/errors.ts';
import { cached } from './answer-cache.ts';
import { type Case, generateCase } from './case.ts';
import { compare } from './compare.ts';
import { recordingOf } from './record.ts';
import { printRecordings } from './recording.ts';
import { shrink } from './shrink.ts';

interface Options {
  readonly seed: number;
  readonly count: number;
  readonly only?: readonly string[];
  readonly matching?: RegExp;
  readonly output?: string;
  readonly shrink: boolean;
}

/** Every tenth case is a near miss, and every other one has late rows. */
const NEAR_MISS_EVERY = 10;

/** For each query that is asked for, so that a pattern which nothing matches still ends. */
const MOST_TRIES = 1000;

function* casesOf(
  seed: number,
  count: number,
  only?: readonly string[],
  matching?: RegExp,
): Generator<{ name: string; one: Case }> {
  for (let tries = 0, found = 0; only ? tries < only.length : found < count && tries < count * MOST_TRIES; tries++) {
    const number = Number(only?.[tries] ?? tries + 1);
    const name = `differential/${seed}-${number}`;
    const one = generateCase(name, { miss: number % NEAR_MISS_EVERY === 0, disorder: number % 2 === 1 });
    if (matching && !matching.test(one.sql)) continue;
    found++;
    yield { name, one };
  }
}

async function run({ seed, count, only, matching, output, shrink: shrinks }: Options): Promise<void> {
  const transport = cached(askJvm, join(cacheFolder(), `answers-${FLINK_VERSION}`));
  const tally = new Map<string, number>();
  const totals = { agrees: 0, differs: 0, 'left out': 0 };
  if (output) {
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, '');
  }
  for (const { name, one } of casesOf(seed, count, only, matching)) {
    const result = await compare(one, transport);
    const label = `${result.verdict}: ${result.verdict === 'differs' ? result.aspect : result.how}`;
    tally.set(label, (tally.get(label) ?? 0) + 1);
    totals[result.verdict]++;
    if (result.verdict === 'left out') console.log(`${name} is left out. ${result.how}\n`);
    if (result.verdict !== 'differs') continue;
    const whole = { case: one, difference: result };
    const found = shrinks ? await shrink(whole, transport) : whole;
    console.log(
      `${name} (${result.aspect}, ${found.case.events.length} events)\n${found.case.sql}\n${found.difference.detail}\n`,
    );
    if (output) appendFileSync(output, printRecordings([recordingOf(name, found)]));
  }
  for (const [label, times] of [...tally].sort()) console.log(`${String(times).padStart(5)} ${label}`);
  const compared = totals.agrees + totals.differs;
  const rate = ((100 * totals.agrees) / Math.max(compared, 1)).toFixed(2);
  console.log(`Seed ${seed}: ${totals.agrees} of ${compared} agree (${rate}%); ${totals['left out']} left out.`);
  process.exitCode = totals.differs > 0 ? 1 : 0;
}

const command = new Command('npm run differential --')
  .description('Compares the reference engine with Apache Flink on generated queries.')
  .option('--seed <n>', 'the same seed gives the same queries', wholeNumber, 1)
  .option('--count <n>', 'how many queries', wholeNumber, 200)
  .option('--only <n...>', 'run only the queries with these numbers')
  .option('--matching <pattern>', 'count only the queries whose SQL matches', (text) => new RegExp(text))
  .option('--output <file>', 'write each difference as a recorded case')
  .option('--no-shrink', 'show each difference as it was generated')
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof UsageError)) throw error;
  command.error(error.message, { exitCode: 2 });
});
