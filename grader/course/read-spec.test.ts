import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { UsageError } from '../model/errors.ts';
import { MAX_SCENARIO_EVENTS, MAX_YAML_BYTES } from './limits.ts';
import { readRubric } from './read-rubric.ts';
import { readReplaySpec, readSpec } from './read-spec.ts';

const SPEC = `version: 1
title: Café prices
tables:
  prices:
    source: upsert
    columns:
      country: STRING
      price: DECIMAL(10, 2)
      at_time: TIMESTAMP(3)
    primaryKey: [country]
    watermark: { column: at_time, delay: 5s }
output:
  mode: updating
  columns:
    country: STRING
batch: |
  SELECT country
  FROM prices WHERE country <> 'x'
scenarios:
  - name: two countries
    events:
      - { table: prices, row: [NO, 1.10, "2024-03-01 09:00:00"], emits: [+I] }
      - { table: prices, kind: +U, row: { country: 007, at_time: 2024-03-01T09:01:00Z } }
      - { wait: 2 h }
`;

const meaning = (content) => ({ ...readSpec(content), sha256: '' });

test('reads values from the text as typed', () => {
  const [{ events, expected }] = readSpec(SPEC).scenarios;
  expect(events).toEqual([
    { type: 'row', table: 'prices', kind: '+I', row: ['NO', 110n, Date.UTC(2024, 2, 1, 9)] },
    { type: 'row', table: 'prices', kind: '+U', row: ['007', null, Date.UTC(2024, 2, 1, 9, 1)] },
    { type: 'wait', duration: 7_200_000 },
  ]);
  expect(expected).toEqual({ timed: true, steps: [['+I'], [], [], []] });
});

test('a replay needs only tables and scenarios, and JSON will do', () => {
  const json = `{"tables": {"t": {"columns": {"id": "BIGINT"}}},
    "scenarios": [{"name": "s", "events": [{"table": "t", "row": [9007199254740993]}]}]}`;
  expect(readReplaySpec(json).scenarios[0].events[0].row).toEqual([9007199254740993n]);
  expect(() => readSpec(json)).toThrow('`version` is missing');
});

test.each(["{{ ref('prices') }}", '{% if is_incremental() %}'])('names %s in batch as left over from dbt', (jinja) => {
  const withBatch = (sql) => () => readSpec(SPEC.replace(/^batch:.*\n( .*\n)*/m, `batch: |\n  ${sql}\n`));
  expect(withBatch(`SELECT country FROM ${jinja}`)).toThrow(`\`${jinja}\` is dbt's Jinja`);
  expect(withBatch(`SELECT country FROM prices WHERE country LIKE '{%}' -- was ${jinja}`)).not.toThrow();
});

test('expands aliases and merge keys', () => {
  const text = `${SPEC.replace('- { table: prices, row', '- &first { table: prices, row')}      - { <<: *first, kind: -D }\n`;
  expect(readSpec(text).scenarios[0].events[3]).toMatchObject({ kind: '-D', row: ['NO', 110n, expect.any(Number)] });
});

test.each([
  ['primaryKey', 'primary_key', '10:5: `primary_key` is not a key here. Did you mean `primaryKey`?'],
  ['source: upsert', 'source: upsret', '5:13: `source` cannot be `upsret`. Did you mean `upsert`?'],
  ['version: 1', 'version: 2', '1:10: `version` cannot be `2`'],
  ['  mode: updating\n', '', '13:3: `mode` is missing'],
  ['[country]', '[county]', '10:18: The key names `county`, which is no stored column. Did you mean `country`?'],
  ['    primaryKey: [country]\n', '', '4:3: `prices` is an upsert table. Add `primaryKey: [column]`.'],
  ['column: at_time', 'column: at', '11:26: `prices` has no column `at`'],
  ['column: at_time', 'column: price', '11:26: '],
  [
    'output:',
    'accepts: [sql, ts]\noutput:\n  sink: { connector: kafka }',
    '12:16: An operator cannot declare the sink',
  ],
  ['delay: 5s', 'delay: soon', '11:42: `soon` is not a duration'],
  ['DECIMAL(10, 2)', 'MONEY', '8:14: '],
  ['columns:\n    country: STRING', 'columns: { a: DECIMAL(10, 2) }', '14:29: A comma cut this type in two'],
  ['table: prices, row', 'table: price, row', '22:18: There is no table `price`. Did you mean `prices`?'],
  ['1.10', '1.105', '22:36: `1.105` does not fit `price`, which is DECIMAL(10, 2)'],
  ['NO, ', '', '22:31: This row has 2 values, but `prices` takes 3: country, price, at_time.'],
  ['NO, ', 'null, ', '22:32: `country` cannot be NULL'],
  ['"2024-03-01 09:00:00"', '01/03/2024', 'The day and month could be either way'],
  ['"2024-03-01 09:00:00"', 'null', '22:31: This row has no event time'],
  ['kind: +U', 'kind: -U', '23:32: `prices` has `source: upsert`, which takes no -U'],
  ['{ wait: 2 h }', '{ table: prices }', '24:9: This item has none of the allowed forms'],
  ['    events:', '    kinds: []\n    events:', '21:12: This scenario has `kinds` and also `emits`'],
  ['title: Café prices', 'title: a\ntitle: b', '3:1: `title` is given twice'],
  ['title: Café prices', 'title: a: b', '2:8: This is not valid YAML'],
  [SPEC, '# nothing\n', '1:1: The file is empty'],
])('says where and how to fix %j changed to %j', (from, to, message) => {
  const read = () => readSpec(SPEC.replace(from, to), 'course/spec.yaml');
  expect(read).toThrow(UsageError);
  expect(read).toThrow(/^course\/spec.yaml:\d+:\d+: /);
  expect(read).toThrow(message);
});

test.each(
  Object.entries({
    'a BOM and CRLF': Buffer.from(`\ufeff${SPEC.replaceAll('\n', '\r\n')}`),
    'UTF-16': Buffer.from(`\ufeff${SPEC}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\ufeff${SPEC}`, 'utf16le').swap16(),
    'Latin-1 in a comment': Buffer.concat([Buffer.from(SPEC), Buffer.from('# Zoë\n', 'latin1')]),
    'a tab for each level': SPEC.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
    'a tab for four spaces': SPEC.replace(/^ {4}/gm, '\t'),
    'no-break spaces': SPEC.replace(/^ +|(?<=[:,{-]) /gm, (spaces) => '\u00a0'.repeat(spaces.length)),
    'curly quotes': SPEC.replace(/"(.*?)"/g, '“$1”').replace("'x'", '‘x’'),
  }),
)('%s changes nothing', (_, content) => {
  expect(meaning(content)).toEqual(meaning(SPEC));
});

test.each([
  [Buffer.from(`# Zoë\n${SPEC}`, 'latin1'), 3],
  [Buffer.from('batch: |\n  # é\n', 'latin1'), 2],
  [Buffer.from('{\n"title": "# é"}', 'latin1'), 2],
  [Buffer.from(SPEC, 'utf16le'), 1],
])('a value that is not UTF-8 is refused at its line, case %#', (content, line) => {
  expect(() => readSpec(content)).toThrow(new RegExp(`spec.yaml:${line}:.*Save the file as UTF-8`));
});

test('a Markdown fence is dropped, and its lines still count', () => {
  expect(() => readSpec(`\`\`\`yaml\n${SPEC.replace('5s', 'soon')}\`\`\`\n`)).toThrow('spec.yaml:12:');
});

describe('limits', () => {
  const waits = Array(MAX_SCENARIO_EVENTS + 1).fill({ wait: '1s' });
  const bomb = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join('\n');
  test.each([
    ['size', `${SPEC}#${' '.repeat(MAX_YAML_BYTES)}`, 'over the limit of 2 MB'],
    ['tokens', `a: [${'1,'.repeat(400_000)}]`, 'more than 750000 tokens'],
    ['nesting in JSON', `{"a": ${'['.repeat(100_000)}`, 'nested more than 32 deep'],
    ['nesting', `a: ${'['.repeat(100_000)}`, 'nested more than 32 deep'],
    ['aliases', `a0: &a0 x\n${bomb}`, 'aliases expand to more than'],
    ['an alias inside its anchor', 'a: &a [*a]', 'No anchor &a ends before this alias'],
    ['events', JSON.stringify({ ...parse(SPEC), scenarios: [{ name: 's', events: waits }] }), 'events at most'],
  ])('%s', (_, text, message) => {
    expect(() => readSpec(text)).toThrow(message);
  });
});

test('no damage to a spec gives anything but a spec or an error with a place', () => {
  const words = [
    '&a ',
    '*a',
    '<<: ',
    '!!omap ',
    '!!set ',
    '!!binary ',
    '? ',
    '---\n',
    '- ',
    'null',
    '[]',
    '{}',
    '__proto__',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...words, ...'\n\t :,[]{}"\'#|>%@`\0“'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const edit = fc.tuple(fc.nat(SPEC.length), fc.nat(12), piece);
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce((so, [at, cut, added]) => so.slice(0, at) + added + so.slice(at + cut), SPEC);
    try {
      readSpec(text);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      expect(error.message).toMatch(/^spec.yaml:\d+:\d+: /);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

describe('a rubric', () => {
  const read = (text) => readRubric(`version: 1\n${text}`, readSpec(SPEC));

  test('gives points, hints and hidden scenarios', () => {
    const rubric = read(`checks: { changelog: { points: 4, needs: convergence }, convergence: { points: 6 } }
hints: [Look again]
hidden: [{ name: quiet, events: [{ wait: 1s }] }]`);
    expect(rubric).toMatchObject({
      checks: { changelog: { points: 4, needs: 'convergence' }, convergence: { points: 6 } },
      hints: ['Look again'],
      hidden: [{ name: 'quiet', origin: 'hidden' }],
    });
  });

  test.each([
    ['checks: { changelog: { points: 4 } }', 'The `convergence` check has no points'],
    ['checks: { changelog: { points: 2.5 } }', '`points` must be a whole number'],
    ['checks: { changelog: { points: } }', 'Write a whole number here'],
    ['checks: { state: { points: 1 } }', 'does not ask for the state check'],
    ['checks: { changelog: { points: 1, needs: changelog } }', 'cannot need itself'],
    ['hidden: [{ name: two countries, events: [] }]', 'Another scenario has this name'],
  ])('refuses %s', (text, message) => {
    expect(() => read(text)).toThrow(/^rubric.yaml:2:/);
    expect(() => read(text)).toThrow(message);
  });
});
