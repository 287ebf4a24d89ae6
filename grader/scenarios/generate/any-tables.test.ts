import fc from 'fast-check';
import { expect, test } from 'vitest';
import { specWith } from '../../course/testing/specs.ts';
import { findAmbiguity } from '../ambiguity.ts';
import { validChanges, wholeChanges } from '../changes.ts';
import { longStreams, searchedInputs } from '../testing/inputs.ts';
import { recipeOf } from './recipe.ts';
import { generateScenarios } from './scenarios.ts';

const table = fc
  .record({
    source: fc.constantFrom('append', 'upsert', 'retract', 'lookup'),
    id: fc.constantFrom('INT', 'TINYINT', 'STRING', 'CHAR(3)', 'DECIMAL(12, 2)', 'DATE', 'BOOLEAN'),
    value: fc.constantFrom('DOUBLE', 'BIGINT NOT NULL', 'VARCHAR(2)', 'TIMESTAMP(0)'),
    time: fc.constantFrom('TIMESTAMP(3)', 'TIMESTAMP(0)', 'TIMESTAMP_LTZ(3)'),
    key: fc.constantFrom(undefined, ['item_id'], ['item_id', 'v'], ['item_id', 't']),
    delay: fc.constantFrom(undefined, '0s', '1ms', '5s', '2h'),
  })
  .map(({ source, id, value, time, key, delay }) => ({
    source,
    columns: { item_id: id, v: value, t: time },
    primaryKey: key ?? (source === 'upsert' || source === 'lookup' ? ['item_id'] : undefined),
    watermark: delay && source !== 'lookup' ? { column: 't', delay } : undefined,
  }));

const generate = fc.record(
  { gaps: fc.constantFrom(['1s'], ['7min', '1d']), waits: fc.constant(['25min']), events: fc.constantFrom(1, 60) },
  { requiredKeys: [] },
);

test('any tables get valid inputs with one right answer, all of which the shrinker may keep', async () => {
  const property = fc.asyncProperty(
    fc.array(table, { minLength: 1, maxLength: 3 }),
    generate,
    fc.nat(),
    async (tables, rules, seed) => {
      const deleting = tables.map(({ source }, index) => [`t${index}`, { deletes: source !== 'append' }]);
      const spec = specWith({
        tables: Object.fromEntries(tables.map((one, index) => [`t${index}`, one])),
        batch: 'SELECT * FROM t0 JOIN t1 USING (item_id)',
        scenarios: [{ name: 'quiet', events: [{ wait: '1s' }] }],
        generate: { ...rules, tables: Object.fromEntries(deleting) },
      });
      for (const events of await longStreams(spec, seed)) expect(findAmbiguity(spec.tables, events)).toBeUndefined();
      const searched = seed % 4 === 0 ? await searchedInputs(spec, seed, "SELECT v = 'ab', item_id > 7") : [];
      for (const { events } of [...(await generateScenarios(spec, seed)), ...searched]) {
        expect(findAmbiguity(spec.tables, events)).toBeUndefined();
        expect(validChanges(await recipeOf(spec))(wholeChanges(spec, events)).flat()).toHaveLength(events.length);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
