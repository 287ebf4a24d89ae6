import { expect, test } from 'vitest';
import { MAX_SUBMISSION_BYTES } from './limits.ts';
import { submissionFrom } from './submission.ts';

const SQL = "-- Zoë's answer\nSELECT name\nFROM clicks WHERE name <> 'zoë'\n";

const textOf = (content, file = 'submission.sql') => submissionFrom(file, content).text;

test.each(
  Object.entries({
    'a BOM': Buffer.from(`\ufeff${SQL}`),
    'UTF-16': Buffer.from(`\ufeff${SQL}`, 'utf16le'),
    CRLF: SQL.replaceAll('\n', '\r\n'),
    CR: SQL.replaceAll('\n', '\r'),
    'line separators': SQL.replaceAll('\n', '\u2028'),
    'full-width punctuation': SQL.replace('<>', '＜＞'),
    'no-break and zero-width spaces': SQL.replace('SELECT ', 'SELECT\u00a0\u200b'),
    'curly quotes': SQL.replace("'zoë'", '‘zoë’'),
  }),
)('%s changes nothing', (_, content) => {
  expect(textOf(content)).toBe(SQL);
});

test.each([
  ['a.sql', "-- Zoë\n/* é\né */ SELECT 'a' -- é"],
  ['a.sql', "CREATE TABLE t (a INT COMMENT 'l''été')"],
  ['a.sql', 'Voilà:\n```sql\nSELECT 1\n```'],
  ['a.ts', "// Zoë\nconst a = 'x'; /* é */"],
])('a byte that is not UTF-8 is harmless in a comment: %s %j', (file, text) => {
  expect(submissionFrom(file, Buffer.from(text, 'latin1'))).not.toHaveProperty('unreadable');
});

test.each([
  ['a.sql', Buffer.from(SQL, 'latin1'), 3],
  ['a.sql', Buffer.from("SELECT 1,\n'-- é'", 'latin1'), 2],
  ['a.sql', Buffer.from('SELECT\n\x91a\x92', 'latin1'), 2],
  ['a.sql', Buffer.from(SQL, 'utf16le'), 1],
  ['a.ts', Buffer.from("// é\nconst a = 'http://é';", 'latin1'), 2],
])('anywhere else it makes the file unreadable: %s, case %#', (file, content, line) => {
  expect(submissionFrom(file, content).unreadable.message).toMatch(new RegExp(`^${file}:${line}:.*as UTF-8`));
});

test('U+FFFD that was saved as UTF-8 is a character like any other', () => {
  expect(submissionFrom('a.sql', Buffer.from("SELECT '\ufffd'"))).not.toHaveProperty('unreadable');
});

test('a Markdown fence and the prose around it become empty lines', () => {
  expect(textOf(`Here's mine:\n\`\`\`sql\n${SQL}\`\`\`\nThanks`)).toBe(`\n\n${SQL}\n`);
});

test('no-break spaces between the words mean that those in strings are spaces too', () => {
  expect(textOf("SET 'ttl' = '1 h'".replaceAll(' ', '\u00a0'))).toBe("SET 'ttl' = '1 h'");
});

test.each([
  ['```sql SELECT `a` FROM t```', '       SELECT `a` FROM t'],
  ['```sql\nSELECT 1```\n', '      \nSELECT 1'],
  ['```sql title="answer"\nSELECT 1\n```', '\nSELECT 1\n'],
])('the fences of %j go, and every column stays', (text, code) => {
  expect(textOf(text)).toBe(code);
});

test.each([
  ['```sh\ngrade 1\n```', '\n\n'],
  ['```text\nx 2\n```', '\n\n'],
  ['```\n+I[x, 1]\n```', '\n\n'],
  ['```\nwhere n > 1\n```', '\nwhere n > 1\n'],
  ['```text\nSELECT 2\n```', '\nSELECT 2\n'],
])('beside the answer, only a command or its output is dropped: %j', (block, kept) => {
  expect(textOf(`\`\`\`sql\nSELECT 1\n\`\`\`\n${block}`)).toBe(`\nSELECT 1\n\n${kept}`);
});

test("the SQL client's prompts and replies go, but a comparison that starts a line is no prompt", () => {
  const session = "Flink SQL> SET 'a' = 'b';\n[INFO] Execute statement succeeded.\nFlink SQL> SELECT a\n> > 1";
  expect(textOf(session)).toBe("           SET 'a' = 'b';\n\n           SELECT a\n  > 1");
  expect(textOf('SELECT a\n> 1')).toBe('SELECT a\n> 1');
});

test('code outside a fence is kept', () => {
  expect(textOf("SET 'a' = 'b';\n```\nSELECT 1\n```")).toBe("SET 'a' = 'b';\n\nSELECT 1\n");
});

test.each([
  ['a.sql', "SELECT 'it’s\u00a0“so”', `a’b` -- ‘why’"],
  ['a.sql', '/* Like this:\n```sql\nSELECT 2\n```\n*/ SELECT 1'],
  ['a.ts', 'const s = `‘a’` + "‘b’".replace(/[‘’]/g, \'“\');'],
])('what stands in strings and comments is left alone: %s %j', (file, text) => {
  expect(textOf(text, file)).toBe(text);
});

test.each([
  ['Answer (1).SQL', 'SELECT 1', 'sql'],
  ['submission.sql.txt', 'SELECT 1', 'sql'],
  ['submission.ts.txt', 'const a = 1', 'ts'],
  ['answer.txt', 'export default {}', 'ts'],
])('%s is in its language', (file, text, language) => {
  expect(submissionFrom(file, text).language).toBe(language);
});

test.each([
  ['empty-submission', ' \n'],
  ['submission-too-large', 'x'.repeat(MAX_SUBMISSION_BYTES + 1)],
  ['not-text', 'PK\x03\x04\0\0'],
  ['not-text', '{\\rtf1 SELECT 1}'],
])('%s', (code, content) => {
  expect(submissionFrom('submission.sql', content).problem.code).toBe(code);
});
