import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { annotations } from './annotations.ts';
import { classSummary } from './class-summary.ts';
import { classroomReport } from './classroom.ts';
import { classroom50Report } from './classroom50.ts';
import { csvClassReport } from './csv.ts';
import { gradescopeReport } from './gradescope.ts';
import { classPage } from './html/class-page.ts';
import { studentPage } from './html/student-page.ts';
import { junitClassReport, junitReport } from './junit.ts';
import { markdownClassReport, markdownReport } from './markdown.ts';
import { prairieLearnReport } from './prairielearn.ts';
import { AWKWARD, awkward, classOf, report, stopped, student } from './testing/reports.ts';

const one = report(awkward('01'), stopped('02', 'invalid', AWKWARD));
const all = { ...classOf(student(AWKWARD, '7', ...one.exercises)), unplaced: [{ file: AWKWARD, reason: AWKWARD }] };

function strings(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(strings);
}

/** What the platform prints, once it has read the JSON. */
const printed = (json: string) => strings(JSON.parse(json)).join('\n');

const sheets = {
  csv: csvClassReport(all),
};
const markup = {
  junit: junitReport(one),
  'junit for a class': junitClassReport(all),
  'markdown for a class': markdownClassReport(all),
  html: studentPage(one),
  'html for a class': classPage(all),
};
const others = {
  markdown: markdownReport(one),
  summary: classSummary(all),
  classroom: printed(Buffer.from(classroomReport(one), 'base64').toString()),
  classroom50: printed(classroom50Report(one, {}, new Date(0))),
  gradescope: printed(gradescopeReport(one)),
  prairielearn: printed(prairieLearnReport(one)),
};

test.each(Object.entries({ ...sheets, ...markup, ...others }))('%s holds no escape or workflow command', (_, text) => {
  expect(text).toContain('张伟 مريم');
  expect(text).not.toMatch(/(?![\t\n])\p{Cc}|^\s*::|##\[/mu);
});

test.each(Object.entries(markup))('%s holds no markup of the student', (_, text) => {
  expect(text).toContain('&lt;script&gt;');
  expect(text).not.toMatch(/<script>|]]>/);
});

test.each(Object.entries(sheets))('%s holds no formula', (_, text) => {
  const cells = parse(text).flat();
  expect(cells).toContainEqual(expect.stringMatching(/^'=1\+1/));
  expect(cells.filter((cell) => /^[-+=@]/.test(cell))).toEqual([]);
});

test("markdown's fences cannot be closed from inside", () => {
  const outside = others.markdown.replace(/^(`{3,})text\n.*?^\1$/gms, '');
  expect(others.markdown).toContain('````text');
  expect(outside).not.toMatch(/<script>|```/);
});

test('an annotation is one line, and one command', () => {
  const lines = annotations(one, new Map([['01', 'a\n::b.sql']]));
  expect(lines).toHaveLength(2);
  for (const line of lines) expect(line).toMatch(/^::error [^:\n]+::[^\p{Cc}]+$/u);
});
