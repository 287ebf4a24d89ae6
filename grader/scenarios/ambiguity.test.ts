import { expect, test } from 'vitest';
import { MINUTE } from '../model/time.ts';
import { findAmbiguity } from './ambiguity.ts';
import { specAround } from './testing/tables.ts';

const timed = (name, source, delay, extra = '') => `
  ${name}: { source: ${source}, columns: { k: STRING, t: TIMESTAMP(3) }, watermark: { column: t, delay: ${delay} }${extra} }`;

const { tables } = specAround(
  timed('log', 'append', '10min') +
    timed('strict', 'append', '0s') +
    timed('versions', 'upsert', '10min', ', primaryKey: [k]') +
    timed('cdc', 'retract', '10min', ', primaryKey: [k]'),
);

/** `+I a 5, wm 9` is an insert of key a at minute 5, then a watermark at minute 9. */
const eventsOf = (table, script) =>
  script.split(', ').map((event) => {
    const [kind, key, minute] = event.split(' ');
    if (kind === 'wm') return { type: 'watermark', table, time: key * MINUTE };
    return { type: 'row', table, kind, row: [key, minute === 'null' ? null : minute * MINUTE] };
  });

test.each([
  ['log', '+I a 20, +I a 11, +I a 20'],
  ['versions', '+I a 20, +I b 15, +U a 21, -D a 22, +I a 23'],
  ['cdc', '+I a 1, +I b 60, -U a 1, +U a 61, -D a 62'],
])('%s: %s has one right answer', (table, script) => {
  expect(findAmbiguity(tables, eventsOf(table, script))).toBeUndefined();
});

test.each([
  ['log', '+I a 20, +I b 10', 'at or behind the watermark'],
  ['log', 'wm 30, +I a 25', 'at or behind the watermark'],
  ['strict', '+I a 5, +I b 5', 'at or behind the watermark'],
  ['versions', '+I a 20, +U a 20', 'This version is no later'],
  ['versions', '+I a 20, +U a 15', 'This version is no later'],
  ['versions', '+I a 20, -D a 20', 'This delete is no later'],
])('%s: %s needs `disorder`', (table, script, reason) => {
  const events = eventsOf(table, script);
  expect(findAmbiguity(tables, events)).toEqual({
    event: 2,
    kind: 'disorder',
    message: expect.stringContaining(reason),
  });
  expect(findAmbiguity(tables, events, true)).toBeUndefined();
});

test.each([
  ['log', '+I a 1, -D a 1', 'has no -D'],
  ['log', '+I a 1, +I a null', 'no event time'],
  ['versions', '+I a 1, -U a 1', 'has no -U'],
  ['cdc', '+I a 1, +I a 2', 'already holds a row with this key'],
  ['cdc', '+I a 1, -U a 2', 'does not hold'],
  ['cdc', '+I a 1, -D b 2', 'does not hold'],
])('%s: %s is invalid, even with `disorder`', (table, script, reason) => {
  const found = findAmbiguity(tables, eventsOf(table, script), true);
  expect(found).toEqual({ event: 2, kind: 'invalid', message: expect.stringContaining(reason) });
});
