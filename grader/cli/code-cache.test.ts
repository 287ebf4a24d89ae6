import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadScript } from './code-cache.ts';
import { scratchCourse } from './testing/run.ts';

function cachedScript() {
  const { root, write } = scratchCourse({ 'script.js': '1 + 1' });
  const folder = join(root, 'cache');
  const run = () => {
    const { value, keep } = loadScript(join(root, 'script.js'), folder);
    keep();
    return value;
  };
  expect(run()).toBe(2);
  const cache = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.v8')),
  );
  return { run, write, cache };
}

test('a sound cache is used, and not written again', () => {
  const { run, cache } = cachedScript();
  const { ino } = statSync(cache);
  expect(run()).toBe(2);
  expect(statSync(cache).ino).toBe(ino);
});

test('a new source of the same length does not run the old code', () => {
  const { run, write } = cachedScript();
  write('script.js', '1 + 2');
  expect(run()).toBe(3);
});

test('a damaged cache is replaced', () => {
  const { run, cache } = cachedScript();
  const damaged = readFileSync(cache).fill(7, 100);
  writeFileSync(cache, damaged);
  expect(run()).toBe(2);
  expect(readFileSync(cache)).not.toEqual(damaged);
});

test('a script runs where no cache can be written', () => {
  const { root } = scratchCourse({ 'script.js': '1 + 1', cache: 'a file in the way' });
  const { value, keep } = loadScript(join(root, 'script.js'), join(root, 'cache'));
  expect(value).toBe(2);
  expect(keep).not.toThrow();
});
