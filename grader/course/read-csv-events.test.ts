import { expect, test } from 'vitest';
import { readInput } from './read-input.ts';
import { readReplaySpec } from './read-spec.ts';

const spec = readReplaySpec(`tables: { t: { source: retract, columns: { home_town: STRING, amount: DOUBLE } } }
scenarios: [{ name: s, events: [] }]`);
const rowsOf = (csv) => readInput(csv, 't.csv', spec).events.map(({ row }) => row);

test.each(
  Object.entries({
    'a title': 'Orders\nhome_town,amount\nOslo,\n,1.5',
    'a fence': '```csv\nhome_town,amount\nOslo,\n,1.5\n```',
    'headings in words': 'Home Town,Amount\nOslo,\n,1.5',
    'a column too many': 'note,home_town,amount\na,Oslo,\nb,,1.5',
    'every cell in quotes': '"home_town","amount"\n"Oslo",""\n"","1.5"',
    'NULL spelt out': 'home_town,amount\nOslo,NULL\nnull,1.5',
    'a decimal comma': 'home_town;amount\nOslo;\n;1,5',
  }),
)('%s changes nothing', (_, csv) => {
  expect(rowsOf(csv)).toEqual([
    ['Oslo', null],
    [null, 1.5],
  ]);
});

test('quotes make text of what would be NULL', () => {
  expect(rowsOf('home_town,amount\n"",1\n"null",2').map(([town]) => town)).toEqual(['', 'null']);
});

test.each([
  ['home_town;amount\nOslo;1,250', 't.csv:2:2: `1,250` does not fit'],
  ['home_town,amuont\nOslo,1', 'Did you mean `amount`?'],
  ['change,home_town,amount\n+I,Oslo,1\n-D,Oslo,1', 'Name it `kind`'],
])('%j is in doubt', (csv, message) => {
  expect(() => rowsOf(csv)).toThrow(message);
});
