import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

const PAGE = readFileSync('docs/architecture.md', 'utf8');
const LAYERS = PAGE.match(/(?<=^\| `)\w+(?=\/` \|)/gm);

const layerOf = (file) => LAYERS.indexOf(file.split(sep)[0]);

test('every folder is a layer', () => {
  const folders = readdirSync('grader', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(LAYERS.toSorted());
});

test('a layer imports only those above it', () => {
  const imports = readdirSync('grader', { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|\btesting\b/.test(file) && layerOf(file) >= 0)
    .flatMap((file) => {
      const paths = readFileSync(join('grader', file), 'utf8').match(/(?<=(?:from |import[ (])')\.[^']+/g) ?? [];
      return paths.map((path) => ({ file, imported: join(dirname(file), path) }));
    });
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(({ file, imported }) => layerOf(imported) > layerOf(file))).toEqual([]);
});

test('every path that the page names is there', () => {
  const paths = PAGE.match(/(?<=`)\w+\/[\w./-]*(?=`)/g);
  expect(paths).toContain('sql/plan-query.ts');
  expect(paths.filter((path) => !existsSync(join('grader', path)) && !existsSync(path))).toEqual([]);
});
