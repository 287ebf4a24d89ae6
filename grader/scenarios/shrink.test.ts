import { expect, test } from 'vitest';
import { findAmbiguity } from './ambiguity.ts';
import { generateScenarios } from './generate/scenarios.ts';
import { shrink } from './shrink.ts';
import { EVERY_TYPE, HISTORY_AND_LOOKUP, MIRRORED, rowsOf, seeds, specAround } from './testing/tables.ts';

const shapeOf = (events) => events.map(({ table, kind }) => `${kind} ${table}`);

/** Shrinks while `fails` holds, and checks that every try is a valid input. */
async function shrunk(spec, seed, fails) {
  const scenario = (await generateScenarios(spec, seed)).find(({ events }) => fails(events));
  let tries = 0;
  const events = await shrink(spec, scenario, async (candidate) => {
    tries++;
    expect(findAmbiguity(spec.tables, candidate)).toBeUndefined();
    return fails(candidate);
  });
  expect(scenario.events.filter((event) => events.includes(event))).toEqual(events);
  return { events, tries };
}

test('keeps the row that a foreign key needs, and its mirror image', async () => {
  const spec = specAround(HISTORY_AND_LOOKUP, MIRRORED);
  for (const seed of seeds(20)) {
    const { events } = await shrunk(spec, seed, (candidate) => rowsOf(candidate, 'orders').length > 0);
    expect(shapeOf(events)).toEqual(['+I history', '+I products', '+I orders']);
    expect(BigInt(events[0].row[0])).toBe(events[2].row[1]);
  }
});

test('keeps an update whole, with the row that it updates, in few tries', async () => {
  const spec = specAround(EVERY_TYPE);
  for (const seed of seeds(20)) {
    const { events, tries } = await shrunk(spec, seed, (candidate) => candidate.some(({ kind }) => kind === '+U'));
    expect(shapeOf(events)).toEqual(['+I things', '-U things', '+U things']);
    expect(tries).toBeLessThan(30);
  }
});

test('finds two events that lie far apart', async () => {
  const spec = specAround('\n  numbers: { columns: { n: INT } }');
  const [scenario] = await generateScenarios(spec, 1);
  const needed = [scenario.events[3], scenario.events[31]];
  expect(await shrink(spec, scenario, async (events) => needed.every((one) => events.includes(one)))).toEqual(needed);
});
