import { expect, test } from 'vitest';
import { loadReplaySpec } from './load.ts';
import { readInput } from './read-input.ts';

const spec = loadReplaySpec('grader/cli/fixtures/exercises/03-temporal');
const eventsOf = (content, file) => readInput(content, file, spec).events;

const YAML = `- { table: rates, row: [EUR, 1.10, "2024-03-01 09:00:00"] }
- { table: orders, row: [1, EUR, null, "2024-03-01 09:30:00"] }
- { table: rates, kind: +U, row: [EUR, 1.20, "2024-03-01 10:00:00"] }
`;
const CSV = `table,kind,order_id,currency,amount,order_time,rate,update_time
rates,,,EUR,,,1.10,2024-03-01 09:00:00
orders,+I,1,EUR,,2024-03-01 09:30:00,,
rates,+U,,EUR,,,1.20,2024-03-01 10:00:00
`;

test.each(
  Object.entries({
    plain: CSV,
    'from Excel': `\ufeff${CSV.replaceAll(',', ';').replaceAll('\n', '\r\n')};;;;;;;\r\n`,
    'in UTF-16, with tabs': Buffer.from(`\ufeff${CSV.replaceAll(',', '\t')}`, 'utf16le'),
    'with spaces, and headings in capitals': CSV.replace(/^.*/, (line) => line.toUpperCase()).replaceAll(',', ', '),
    'with every cell quoted': CSV.replace(/^.+$/gm, (line) => `"${line.replaceAll(',', '","')}"`),
  }),
)('a CSV file gives the same events as YAML: %s', (_, content) => {
  expect(eventsOf(content, 'rows.csv')).toEqual(eventsOf(YAML, 'rows.yaml'));
});

test('a scenario that was copied from a spec gives its events', () => {
  const scenario = `- name: mine\n  events:\n${YAML.replace(/^-/gm, '    -')}`;
  expect(eventsOf(scenario, 'rows.yaml')).toHaveLength(3);
});

test.each([
  ['a.csv', '', 'a.csv is empty'],
  ['a.csv', 'order_id\n1', 'a.csv:1: Add a `table` column, which says orders or rates'],
  ['a.csv', 'table,amont\norders,1', 'a.csv:1:2: The heading `amont` is no column of the input. Did you mean'],
  ['a.csv', 'table,rate,rate\nrates,1,2', 'stands twice'],
  ['a.csv', CSV.replace('1.10', 'high'), 'a.csv:2:7: `high` does not fit `rate`'],
  ['a.csv', CSV.replace('rates,,,', 'rates,,4,'), 'a.csv:2:3: `rates` has no stored column `order_id`'],
  ['a.csv', CSV.replace('09:00:00', '09:00:00,more'), 'a.csv:2:9: This cell has no heading'],
  ['a.csv', CSV.replace('orders,+I', 'order,+I'), 'a.csv:3:1: There is no table `order`'],
  ['a.yaml', CSV, 'Write a list of events'],
  ['a.yaml', YAML.replace('kind', 'knd'), 'a.yaml:3:19: `knd` is not a key of an event'],
])('%s is refused with its place: %#', (file, content, message) => {
  expect(() => eventsOf(content, file)).toThrow(message);
});
