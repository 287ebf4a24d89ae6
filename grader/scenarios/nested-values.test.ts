import { expect, test } from 'vitest';
import { toJson } from '../model/format.ts';
import { fromJson } from '../model/parse-value.ts';
import { parseType } from '../sql/syntax/parse.ts';
import { nestedValues } from './nested-values.ts';

function made(text, samples, edges) {
  const type = parseType(text);
  const values = nestedValues(
    type,
    samples.map((sample) => fromJson(sample, type)),
    (_, held) => [...new Set(held)],
    edges,
  );
  return values.map((value) => toJson(value, type));
}

test('an array comes with its items alone, repeated and reordered, and with nothing that no sample has', () => {
  expect(made('ARRAY<INT>', [[1, 2]], false)).toEqual([[1], [2], [1, 2], [2, 1], [1, 2, 1]]);
});

test("a row's fields vary apart", () => {
  expect(
    made(
      'ROW<a INT, b INT>',
      [
        [1, 3],
        [2, 4],
      ],
      false,
    ),
  ).toEqual([
    [1, 3],
    [2, 4],
    [1, 4],
    [2, 3],
  ]);
});

test('the edges are empty collections, and NULLs wherever the type allows one', () => {
  expect(made('MAP<STRING, ARRAY<INT>>', [{ a: [1] }], true)).toEqual(
    expect.arrayContaining([{}, { a: [] }, { a: null }]),
  );
  expect(JSON.stringify(made('MAP<STRING, ARRAY<INT NOT NULL> NOT NULL>', [{ a: [1] }], true))).not.toContain('null');
});
