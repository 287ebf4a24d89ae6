// Files as people save them, through the real command. The readers' own tests have each habit on its own.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { zipped } from '../gradebook/testing/downloads.ts';
import { scratchCourse } from './testing/run.ts';

const ID = '09-hourly-sum';
const read = (path) => readFileSync(path, 'utf8');
const [SPEC, RUBRIC] = [`exercises/${ID}/spec.yaml`, `rubrics/${ID}/rubric.yaml`];
const SOLUTION = read(`rubrics/${ID}/solution.sql`);
const [, CREATE_TABLE] = /```sql\n([^`]*)/.exec(read(`exercises/${ID}/README.md`));

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
const fromWeb = (text) => text.replace(/'([^'\n]*)'/g, '‘$1’').replaceAll(' ', '\u00a0');
const withTabs = (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2));

const course = (files) => scratchCourse({ [SPEC]: read(SPEC), [RUBRIC]: read(RUBRIC), ...files });

const SQL = `SET 'sql-client.execution.result-mode' = 'tableau';
SET execution.runtime-mode=streaming;
${CREATE_TABLE};
/* Zoë; second try */ ${SOLUTION};; -- that is all`;

const OPERATOR = `// Zoë\n${read(`rubrics/${ID}/correct/operator.ts`)};`;

test.each([
  ['Answer (1).SQL', 'UTF-16 with tabs', utf16(withTabs(SQL))],
  ['submission.sql.txt', 'Latin-1', Buffer.from(SQL, 'latin1')],
  ['submission.sql', 'a BOM, a fence and a web page', `\ufeffMine:\n\`\`\`sql\n${fromWeb(SQL)}\n\`\`\`\n`],
  ['Answer (1).TS', 'UTF-16 with tabs', utf16(withTabs(OPERATOR))],
  ['submission.ts.txt', 'Latin-1', Buffer.from(OPERATOR, 'latin1')],
  ['submission.ts', 'a BOM, a fence and a web page', `\ufeffMine:\n\`\`\`ts\n${fromWeb(OPERATOR)}\n\`\`\`\n`],
])('%s, by way of %s, passes from inside its folder', (name, _, content) => {
  const { grade } = course({ [`exercises/${ID}/${name}`]: content });
  expect(grade('--format json', { cwd: `exercises/${ID}` }).json().score).toBe(10);
});

test('an answer whose string is not UTF-8 waits for a person, and is told how to save it', () => {
  const { grade } = course({ [`exercises/${ID}/submission.sql`]: Buffer.from("-- Zoë\nSELECT 'ë'", 'latin1') });
  expect(grade(`${ID} --format json`).json().exercises).toMatchObject([
    { status: 'ungraded', error: { line: 2, message: expect.stringMatching(/^submission.sql:2:.*as UTF-8/) } },
  ]);
});

test('a spec and a rubric in UTF-16, with tabs and other dates, give the same report', () => {
  const retyped = (text) =>
    text.replace(/"2024-03-01 (09:\S+)"/g, '2024-03-01T$1Z').replace(/"2024-03-(\d+) (\S+)"/g, '“$1 March 2024 $2”');
  const saved = Object.fromEntries([SPEC, RUBRIC].map((path) => [path, utf16(withTabs(retyped(read(path))))]));
  const report = (files) =>
    course({ ...files, 'starter.sql': read(`exercises/${ID}/submission.sql`) }).grade(
      `${ID} --submission starter.sql --reveal`,
    );
  const clean = report({});
  expect(clean.status).toBe(1);
  expect(report(saved).stdout).toBe(clean.stdout);
});

test("a Mac's zip of the class, and sheets with semicolons, fill in the gradebook", async () => {
  const { grade } = course({
    'class.zip': await zipped({
      'Spring class/zoë/Answer (1).SQL': utf16(SQL),
      'Spring class/late/09-hourly-sum.sql.txt': 'SELECT',
      '__MACOSX/Spring class/zoë/._Answer (1).SQL': '\0',
    }),
    'roster.csv': 'login;lms_id\r\nzoë;1\r\nlate;2\r\n',
    'overrides.csv': '\ufeffstudent;exercise;score\r\nlate;09;7,00\r\n',
    'sheet.csv': utf16(`Student;ID;Section;${ID} (5)\nPoints Possible;;;20,00\nZoë;1;A;\nLate;2;A;\n`),
  });
  const sheets = '--roster roster.csv --overrides overrides.csv --sheet sheet.csv';
  expect(grade(`class class.zip --only ${ID} --format canvas ${sheets}`).stdout).toMatch(
    /\r\nZoë,1,A,20\r\nLate,2,A,14\r\n$/,
  );
});
