// docs/limits.md states every constant of every limits.ts, at its value.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** They tune how a limit is counted or a cache is kept, and nobody can pass them. */
const TUNING = ['ROW_WORK', 'STORE_FACTOR', 'ENTRY_BYTES', 'UNDECLARED_COLUMNS', 'MAX_CACHED_ANSWERS', 'SHORTEST_TTL'];

const UNITS = { KB: 1024, MB: 1024 * 1024, million: 1_000_000, s: 1000, min: 60_000 };

const constants = Object.fromEntries(
  Object.values(import.meta.glob('./**/limits.ts', { eager: true }))
    .flatMap((module) => Object.entries(module))
    .filter(([name, value]) => typeof value !== 'function' && !TUNING.includes(name))
    .flatMap(([name, value]) =>
      Object.values(value).some((part) => typeof part === 'object')
        ? Object.entries(value).map(([key, part]) => [`${name}.${key}`, part])
        : [[name, value]],
    ),
);

const rows = readFileSync('docs/limits.md', 'utf8')
  .split('\n')
  .filter((line) => line.endsWith('` |'))
  .map((line) => line.split(' | '))
  .map((cells) => ({ what: cells[0].slice(2), limit: cells[1], names: cells.at(-1).match(/[\w.]+/g) }));

test('the page has every limit', () => {
  expect(rows.flatMap(({ names }) => names).sort()).toEqual(Object.keys(constants).sort());
});

test.each(rows)('$what: $limit', ({ limit, names }) => {
  const inUnitOfName = /_(SECONDS|MEGABYTES|MB)$/;
  const actual = names.flatMap((name) =>
    [typeof constants[name] === 'number' ? constants[name] : Object.values(constants[name])]
      .flat()
      .filter((value) => value !== 0)
      .map((value) => ({ name, value })),
  );
  const stated = [...limit.matchAll(/(\d[\d,.]*) ?(\w*)/g)].map(([, digits, unit], index) => {
    const scale = inUnitOfName.test(actual[index]?.name) ? 1 : (UNITS[unit] ?? 1);
    return Number(digits.replaceAll(',', '')) * scale;
  });
  expect(stated).toEqual(actual.map(({ value }) => value));
});
