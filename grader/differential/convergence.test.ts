import { expect, test } from 'vitest';
import { checkAtEnd } from '../checks/convergence.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { adds } from '../model/change.ts';
import { InvalidSubmission } from '../model/errors.ts';
import { Fold } from '../model/fold.ts';
import { generateCase, readCase } from './case.ts';

const QUERIES = 120;

/** Flink takes the keys of grouping sets for unique, so a set operation above them can repeat a row. We do the same. */
const REPEATS_ROWS = /(ROLLUP|CUBE|GROUPING SETS).*(INTERSECT|EXCEPT)/s;

const accepted = [];
const refused = [];
for (let seed = 1; accepted.length + refused.length < QUERIES; seed++) {
  const one = generateCase(`convergence ${seed}`, { miss: false, disorder: false });
  if (!one.batch || REPEATS_ROWS.test(one.sql)) continue;
  const { task, events } = readCase(one);
  const program = await referenceEngine.prepare(task).catch((error) => error);
  (program instanceof InvalidSubmission ? refused : accepted).push({ ...one, seed, task, events, program });
}

// Flink refuses a few well-typed queries too. Which ones is for the differential tester to say.
test('few generated queries are refused', () => {
  expect(refused.length, refused.map(({ sql }) => sql).join('\n\n')).toBeLessThan(QUERIES / 10);
});

test.each(accepted)("query $seed folds to DuckDB's answer, and never retracts an absent row", async (one) => {
  const { sql, batch, task, events, program } = one;
  if (program instanceof Error) throw program;
  const trace = await program.replay(events);

  const fold = new Fold();
  const changes = trace.steps.flatMap((step) => step.changes);
  const absent = changes.filter((change) => !fold.apply(change) && !adds(change.kind));
  expect(absent, sql).toEqual([]);

  const spec = { tables: task.tables, batch, output: { columns: trace.columns } };
  expect(await checkAtEnd(spec, events, trace), sql).toEqual([]);
});
