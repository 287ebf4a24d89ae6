// A student works from the README, and is graded by the spec: the two must not drift apart.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { planQuery } from '../sql/plan-query.ts';
import { loadExercise } from './load.ts';

const EXERCISES = fileURLToPath(new URL('../../exercises', import.meta.url));

describe.each(readdirSync(EXERCISES))('%s', (id) => {
  const { spec, folder } = loadExercise(join(EXERCISES, id));
  const readme = readFileSync(join(folder, 'README.md'), 'utf8');

  test('has its title, its batch model and every output column', () => {
    expect(readme).toContain(`# ${id.slice(0, 2)}: ${spec.title}\n`);
    for (const { batch, output } of spec.sinks ?? [spec]) {
      expect(readme).toContain(batch);
      for (const { name } of output.columns) expect(readme).toContain(`\`${name}\``);
    }
  });

  test('declares each given table so that it can be pasted above a query', () => {
    for (const { name } of spec.tables.filter(({ declaredByStudent }) => !declaredByStudent)) {
      const [declaration] = new RegExp(`CREATE TABLE ${name} \\([^;]*;`).exec(readme) ?? [];
      expect(declaration).toBeDefined();
      const tables = spec.tables.filter((table) => table.name === name);
      expect(() => planQuery({ text: `${declaration}\nSELECT 1 AS n`, file: 'README.md', tables })).not.toThrow();
    }
  });
});

test('Flink accepts each way to declare a table that a README offers', () => {
  const readme = (id) => readFileSync(join(EXERCISES, id, 'README.md'), 'utf8');
  const plan = (id, text, tables = loadExercise(join(EXERCISES, id)).spec.tables) =>
    planQuery({ text, file: id, tables });

  const [customers] = /CREATE TABLE customers[^;]*?\.\.\./.exec(readme('04-versioned-table'));
  const ways = [...readme('04-versioned-table').matchAll(/`('connector'.*?)` \| (`PRIMARY KEY`)?/g)];
  expect(ways).toHaveLength(3);
  for (const [, options, keyed] of ways) {
    const declaration = customers
      .replace('INT', keyed ? 'INT PRIMARY KEY NOT ENFORCED' : 'INT')
      .replace('...', options);
    expect(() => plan('04-versioned-table', `${declaration}); SELECT * FROM customers`)).not.toThrow();
  }
  for (const [id, name] of [
    ['05-lookup-replay', 'products'],
    ['12-upsert-sink', 'some_sink'],
  ]) {
    const [declaration] = new RegExp(`CREATE TABLE ${name} \\([^;]*;`).exec(readme(id));
    expect(() => plan(id, `${declaration} INSERT INTO ${name} VALUES (1, NULL)`, [])).not.toThrow();
  }
});
