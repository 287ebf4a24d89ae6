import { expect, test } from 'vitest';
import { prose, styleFor, table, widthOf } from './layout.ts';

test.each([
  ['✓ plain…', 8],
  ['\x1b[31mred\x1b[39m', 3],
  ['東京', 4],
  ['Zoe\u0308', 3],
  ['👩‍👩‍👧', 2],
])('%j takes %i cells', (text, width) => {
  expect(widthOf(text)).toBe(width);
});

test('a table lines up wide characters', () => {
  expect(
    table([
      ['東京', '1'],
      ['Oslo', '2'],
    ]),
  ).toEqual(['東京  1', 'Oslo  2']);
});

test('prose is wrapped between words, and no new line becomes a command to a runner', () => {
  const long = 'x'.repeat(60);
  expect(prose(`a ${long} ::error::b`, styleFor({ width: 50 }))).toEqual(['a', long, ': :error::b']);
});
