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
    expect(readme).toContain(spec.batch);
    for (const { name } of spec.output.columns) expect(readme).toContain(`\`${name}\``);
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
