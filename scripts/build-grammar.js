import { readFile, writeFile } from 'node:fs/promises';
import peggy from 'peggy';

const GRAMMAR = 'grader/sql/syntax/grammar';

/** Generates the SQL parser from its grammar. */
export async function buildGrammar() {
  const source = peggy.generate(await readFile(`${GRAMMAR}.peggy`, 'utf8'), {
    allowedStartRules: ['Script', 'LoneColumnDefinition', 'ColumnType'],
    format: 'es',
    output: 'source',
  });
  await writeFile(`${GRAMMAR}.generated.js`, source);
}
