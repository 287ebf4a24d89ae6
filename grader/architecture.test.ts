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

const IMPORTS = readdirSync('grader', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|\btesting\b/.test(file) && layerOf(file) >= 0)
  .flatMap((file) => {
    const paths = readFileSync(join('grader', file), 'utf8').match(/(?<=(?:from |import[ (])')\.[^']+/g) ?? [];
    return paths.map((path) => ({ file, imported: join(dirname(file), path) }));
  });

test('a layer imports only those above it', () => {
  expect(IMPORTS.length).toBeGreaterThan(1000);
  expect(IMPORTS.filter(({ file, imported }) => layerOf(imported) > layerOf(file))).toEqual([]);
});

test('a folder of sql/ imports only those above it', () => {
  const order = PAGE.match(/(?<=^\| `)sql\/\w+\/(?=` \|)/gm).map((folder) => join(folder));
  const rankOf = (file) => order.findIndex((folder) => file.startsWith(folder));
  const inFolders = IMPORTS.filter(({ file }) => /^sql.\w+[/\\]/.test(file));
  expect(inFolders.filter(({ file }) => rankOf(file) < 0)).toEqual([]);
  expect(inFolders.filter(({ file, imported }) => rankOf(imported) > rankOf(file))).toEqual([]);
});

test('every path that the page names is there', () => {
  const paths = PAGE.match(/(?<=`)\w+\/[\w./-]*(?=`)/g);
  expect(paths).toContain('sql/plan-query.ts');
  expect(paths.filter((path) => !existsSync(join('grader', path)) && !existsSync(path))).toEqual([]);
});
