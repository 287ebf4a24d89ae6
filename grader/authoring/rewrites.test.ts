import { expect, test } from 'vitest';
import { submissionFrom } from '../course/submission.ts';
import { specWith } from '../course/testing/specs.ts';
import { failedRewrites } from './check-rewrites.ts';
import { rewritesOf } from './rewrites.ts';

const rewritten = (sql) => rewritesOf(sql).map(({ text }) => text.replace(/\s+/g, ' ').trim());

test('swaps each join, and wraps the last query', () => {
  expect(rewritten('SET a = b; INSERT INTO s SELECT x FROM a LEFT OUTER JOIN b AS c ON p JOIN d USING (k);')).toEqual([
    expect.stringMatching(/^SET a = b; INSERT INTO s WITH (\w+) AS \(SELECT x .* \(k\)\) SELECT \* FROM \1 ;$/),
    expect.stringMatching(/^SET a = b; CREATE TEMPORARY VIEW (\w+) AS SELECT x .*; INSERT INTO s SELECT \* FROM \1 ;$/),
    'SET a = b; INSERT INTO s SELECT x FROM b AS c RIGHT JOIN a ON p JOIN d USING (k);',
    'SET a = b; INSERT INTO s SELECT x FROM d JOIN (a LEFT OUTER JOIN b AS c ON p) USING (k);',
  ]);
});

test('a table that is joined to itself needs `compare: net`', async () => {
  const text = 'SELECT a.name, b.n FROM clicks a LEFT JOIN clicks b ON a.name = b.name';
  const problems = (compare, kinds) => {
    const spec = specWith({
      tables: { clicks: { columns: { name: 'STRING', n: 'BIGINT' } } },
      output: { mode: 'updating', compare, columns: { name: 'STRING', n: 'BIGINT' } },
      batch: text,
      scenarios: [{ name: 'one', events: [{ table: 'clicks', row: ['x', 1] }], kinds }],
    });
    const solution = { path: 'solution.sql', submission: submissionFrom('solution.sql', text) };
    return failedRewrites({ id: 'a', folder: 'a', rubricFolder: 'a', spec }, solution);
  };
  expect(await problems('exact', ['+I', '-D', '+I'])).toMatchObject([
    { message: expect.stringContaining('with the sides of a join swapped gives the same result with other kinds') },
  ]);
  expect(await problems('net', ['+I'])).toEqual([]);
});
