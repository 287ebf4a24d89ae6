import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGGREGATE_NAMES, AGGREGATES } from '../aggregates/definitions.ts';
import { LACKING_FUNCTIONS } from '../unknown-functions.ts';
import { FUNCTIONS } from './index.ts';

const names = [...FUNCTIONS.keys(), ...AGGREGATE_NAMES.filter((name) => AGGREGATES.has(name))];

test('the manual lists exactly the registered functions', () => {
  const manual = readFileSync(new URL('../../../../docs/functions.md', import.meta.url), 'utf8');
  const section = manual.split('\n## ').find((text) => text.startsWith('Supported'));
  const listed = [...section.matchAll(/`(.+?)`/g)].map(([, name]) => name.replaceAll('\\', ''));
  expect(listed.toSorted()).toEqual(names.toSorted());
});

test('no function is both supported and lacking', () => {
  expect(LACKING_FUNCTIONS.filter((name) => names.includes(name))).toEqual([]);
});
