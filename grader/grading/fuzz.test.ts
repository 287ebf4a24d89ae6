// Whatever SQL comes in ends in a verdict, a refusal or a named gap. FUZZ_SEED and FUZZ_SCALE ask for other, longer runs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findExercises, loadExercise } from '../course/load.ts';
import { readReplaySpec } from '../course/read-spec.ts';
import { submissionFrom } from '../course/submission.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { recordedCases } from '../engine/testing/recorded-cases.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { Random } from '../model/random.ts';
import { gradeExercise } from './grade-exercise.ts';
import { garble } from './testing/garble.ts';

const SEED = process.env.FUZZ_SEED ?? '1';
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

/** Seeded by the query itself, so that a new case or answer changes the texts of no other but its neighbour. */
function* garbled(sql, neighbour, count) {
  const random = new Random(`${SEED} ${sql}`);
  for (let made = 0; made < count; made++) {
    let text = sql;
    for (let edits = random.pick([1, 1, 2, 3]); edits > 0; edits--) text = garble(text, neighbour, random);
    yield text;
  }
}

test('garbled queries are planned and replayed, or refused', async () => {
  const cases = recordedCases();
  const faults = [];
  let replayed = 0;
  for (const [index, { sql, tables: written, events }] of cases.entries()) {
    const spec = { version: 1, tables: written, scenarios: [{ name: 'recorded', events }] };
    const { tables, scenarios } = readReplaySpec(JSON.stringify(spec));
    for (const text of garbled(sql, cases.at(index - 1).sql, 3 * SCALE)) {
      try {
        const program = await referenceEngine.prepare({ text, file: 'submission.sql', tables });
        await program.replay(scenarios[0].events, { measureStateAfter: [events.length] });
        replayed++;
      } catch (error) {
        const meant = error instanceof InvalidSubmission || (error instanceof Unsupported && !error.cause);
        if (!meant) faults.push(`${text}\n${(error.cause ?? error).stack}`);
      }
    }
  }
  expect(faults).toEqual([]);
  expect(replayed).toBeGreaterThan((cases.length * SCALE) / 3);
});

test("garbled answers to the course's exercises get a report", async () => {
  const faults = [];
  let failed = 0;
  for (const folder of findExercises(['exercises'])) {
    const exercise = loadExercise(folder);
    const answers = readdirSync(exercise.rubricFolder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.sql'))
      .sort()
      .map((file) => readFileSync(join(exercise.rubricFolder, file), 'utf8'));
    for (const text of answers.flatMap((sql, index) => [...garbled(sql, answers.at(index - 1), SCALE)])) {
      const { status, error } = await gradeExercise(exercise, submissionFrom('submission.sql', text), {
        shrink: false,
      });
      if (status === 'failed') failed++;
      if (error?.code === 'internal-error' || error?.message.includes('a fault of its own')) {
        faults.push(`${exercise.id}: ${text}\n${error.message}`);
      }
    }
  }
  expect(faults).toEqual([]);
  expect(failed).toBeGreaterThan(10 * SCALE);
});
