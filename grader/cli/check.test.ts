import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { templateFor } from '../authoring/template.ts';
import { scratchCourse } from './testing/run.ts';

const TEMPLATE = templateFor('pages');
const [SPEC, RUBRIC, SOLUTION] = [
  'exercises/pages/spec.yaml',
  'rubrics/pages/rubric.yaml',
  'rubrics/pages/solution.sql',
];

/** The exercise that `grade new` writes, with some files replaced. */
function pages(files = {}) {
  const course = scratchCourse({ ...TEMPLATE, ...files });
  const check = (flags = '') => course.grade(`check exercises/pages --seeds 1 ${flags}`);
  return { ...course, check, read: (file) => readFileSync(join(course.root, file), 'utf8') };
}

describe('grade check', () => {
  test('names each answer that does not do as declared', () => {
    const solution = TEMPLATE[SOLUTION];
    const wrong = solution.replace('*', 'referrer');
    const { status, stdout } = pages({
      'exercises/pages/submission.sql': solution,
      'rubrics/pages/correct/not-right.sql': wrong,
      'rubrics/pages/wrong/other-checks.sql': `-- fails: convergence\n-- diagnosis: wrong-rows\n${wrong}`,
      'rubrics/pages/wrong/other-code.sql': `-- fails: changelog, convergence\n-- diagnosis: wrong-sink\n${wrong}`,
      'rubrics/pages/wrong/open.sql': `-- fails: convergence\n-- may-fail: changelog\n-- diagnosis: wrong-rows\n${wrong}`,
      'rubrics/pages/wrong/refused.sql': '-- invalid: unknown-table\nSELECT page FROM nowhere',
      'rubrics/pages/wrong/runs.sql': `-- invalid: unknown-table\n${solution}`,
    }).check();
    expect(status).toBe(1);
    expect(stdout).toContain('pages: 5 problems');
    expect(stdout).toContain('submission.sql scores 10 of 10');
    expect(stdout).toContain('submission.sql: With seed 1 it must fail only changelog and convergence, but passes.');
    expect(stdout).toContain('not-right.sql: With seed 1 it must pass, but fails changelog and convergence.');
    expect(stdout).toContain('other-checks.sql: With seed 1 it must fail only convergence, but fails changelog and');
    expect(stdout).toContain('other-code.sql: With seed 1 it must get wrong-sink, but gets');
    expect(stdout).toContain('runs.sql: With seed 1 it must be invalid with unknown-table, but passes.');
  });

  test('says which promise rules out the NULL that a mistake needs', () => {
    const spec = `version: 1
tables: { visits: { columns: { page: STRING NOT NULL, referrer: STRING } } }
output: { mode: updating, columns: { page: STRING, n: BIGINT } }
batch: SELECT page, count(*) AS n FROM visits GROUP BY page
scenarios: [{ name: one visit, events: [{ table: visits, row: [home, mail] }] }]
generate: { tables: { visits: { columns: { page: { values: [home] }, referrer: { values: [mail] } } } } }`;
    const { stdout } = pages({ [SPEC]: spec, [RUBRIC]: 'version: 1' }).check();
    expect(stdout).toMatch(/counts-referrers.sql: .* but passes/);
    expect(stdout).toContain('What `generate` promises of visits.referrer also rules out NULL');
  });

  test.each([
    ['SELECT 1', 'wrong/bad.sql:1: A wrong answer says how it fails.'],
    ['-- Slow.\n-- fails: speed\n-- diagnosis: x\nSELECT 1', 'wrong/bad.sql:2: `speed` is not a check.'],
  ])('refuses a wrong answer that opens with %j', (text, message) => {
    const { status, stdout } = pages({ 'rubrics/pages/wrong/bad.sql': text }).check();
    expect(status).toBe(2);
    expect(stdout.replaceAll('\\', '/')).toContain(message);
  });

  test('refuses a late row, unless the scenario asks for disorder', () => {
    const late = (extra) =>
      TEMPLATE[SPEC]
        .replace('referrer: STRING', 'referrer: STRING\n      t: TIMESTAMP(3)\n    watermark: { column: t, delay: 0s }')
        .replaceAll('] }', ', "2024-03-01 09:00:00"] }')
        .replace('    events:', `${extra}    events:`);
    const refused = pages({ [SPEC]: late('') }).check();
    expect(refused.status).toBe(2);
    expect(refused.stdout).toContain('In "a page is visited twice", event 2: This row is at or behind the watermark');
    expect(pages({ [SPEC]: late('    disorder: true\n') }).check().status).toBe(0);
  });

  test('refuses expected kinds that depend on an update which changes nothing', () => {
    const { status, stdout } = pages({
      [SPEC]: TEMPLATE[SPEC].replace('count(*)', 'count(referrer)').replace(', -U, +U]', ']'),
      [SOLUTION]: TEMPLATE[SOLUTION].replace('*', 'referrer'),
    }).check();
    expect(status).toBe(2);
    expect(stdout).toContain('event 3: This update leaves its output row unchanged.');
  });

  test("searches the right answers, also with the wrong ones' constants, and names the missing promise", () => {
    const { status, stdout } = pages({
      'rubrics/pages/correct/but-one.sql':
        "SELECT page, COUNT(*) AS n FROM visits WHERE MD5(page) <> '21232f297a57a5a743894a0e4a801fc3' GROUP BY page",
      'rubrics/pages/wrong/admin.sql':
        "-- fails: convergence\n-- diagnosis: wrong-rows\nSELECT page, COUNT(*) AS n FROM visits WHERE page <> 'admin' GROUP BY page",
    }).check();
    expect(status).toBe(1);
    expect(stdout).toContain('but-one.sql: With seed 1 it must pass, but fails convergence.');
    expect(stdout).toContain('promise that under `generate`: `values` for visits.page.');
  });

  test.each([
    ['GROUP BY page ORDER BY n', '`batch` ends in an ORDER BY, but no check tests the order of rows.'],
    ['GROUP BY page QUALIFY row_number() OVER (ORDER BY page IS NULL) = 1', 'event 2: Rows tie here'],
  ])('refuses a batch model that ends in %s', (ending, message) => {
    const { status, stdout } = pages({ [SPEC]: TEMPLATE[SPEC].replace('GROUP BY page', ending) }).check();
    expect(status).toBe(2);
    expect(stdout).toContain(message);
  });

  describe('where no input has a NULL', () => {
    const files = {
      [SPEC]: TEMPLATE[SPEC]
        .replace('[home, null]', '[home, mail]')
        .replace('generate: {}', 'generate: { tables: { visits: { columns: { referrer: { nulls: false } } } } }'),
      'rubrics/pages/wrong/counts-referrers.sql': '-- invalid: unknown-table\nSELECT page FROM nowhere',
    };
    const listing = (mutant) => `${TEMPLATE[RUBRIC]}equivalent: [{ mutant: "${mutant}", reason: None is NULL. }]\n`;

    test('reports the mutant that passes, with an input that tells it apart', () => {
      const { status, stdout } = pages(files).check();
      expect(status).toBe(1);
      expect(stdout).toContain('solution.sql:1: The mutant `COUNT(*) -> COUNT(referrer)` passes with seed 1.');
      expect(stdout.match(/- \{.*/g)).toEqual([expect.stringMatching(/^- \{ table: visits, row: \[\S+, null\] \}$/)]);
    });

    test('accepts it once the rubric lists it', () => {
      const { status, stdout } = pages({ ...files, [RUBRIC]: listing('COUNT(*) -> COUNT(referrer)') }).check();
      expect(status).toBe(0);
      expect(stdout).toContain('1 equivalent');
    });

    test.each([
      ['COUNT(*) -> COUNT(DISTINCT 1)', 'it fails with seed 1'],
      ['SUM -> MAX', 'the solution has no such mutant'],
    ])('refuses %s as equivalent', (mutant, reason) => {
      expect(pages({ [RUBRIC]: listing(mutant) }).check().stdout).toContain(`listed as equivalent, but ${reason}`);
    });
  });
});

describe('grade check --write', () => {
  const KINDS = '    kinds: [+I, +I, -U, +U]\n';

  test.each(['', '    kinds: [+I]\n'])('puts the kinds in the place of %j, and changes nothing else', (kinds) => {
    const course = pages({ [SPEC]: TEMPLATE[SPEC].replace(KINDS, kinds) });
    expect(course.check('--write').status).toBe(0);
    expect(course.read(SPEC)).toBe(TEMPLATE[SPEC]);
  });

  test('times them where the scenario does, in the rubric too', () => {
    const hidden = (emits) => `${TEMPLATE[RUBRIC]}hidden:
  - name: timed
    events:
      - { table: visits, row: [a, b]${emits} } # the first
    atEnd: []
`;
    const course = pages({ [RUBRIC]: hidden('') });
    expect(course.check('--write').status).toBe(0);
    expect(course.read(RUBRIC)).toBe(hidden(', emits: [+I]'));
  });

  test('takes nothing from a solution that is wrong', () => {
    const spec = TEMPLATE[SPEC].replace(KINDS, '');
    const course = pages({ [SPEC]: spec, [SOLUTION]: TEMPLATE[SOLUTION].replace('*', 'referrer') });
    expect(course.check('--write').status).toBe(1);
    expect(course.read(SPEC)).toBe(spec);
  });
});

test('grade new writes sound exercises, and overwrites none', () => {
  const { grade } = scratchCourse();
  expect(grade('new one').status).toBe(0);
  expect(grade('new two', { cwd: 'exercises/one' }).status).toBe(0);
  const { status, stdout } = grade('check one two');
  expect(stdout).toContain('2 of 2 exercises sound, over 3 seeds.');
  expect(stdout).toContain('The README is still the one that `grade new` wrote.');
  expect(status).toBe(0);
  expect(grade('new one')).toMatchObject({ status: 2, stderr: expect.stringContaining('exists already') });
  expect(grade('new ../out')).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot be an id') });
});

test('grade init starts a course from ours, and overwrites nothing', () => {
  const { root, grade } = scratchCourse();
  expect(grade('init mine').status).toBe(0);
  expect(readdirSync(join(root, 'mine', 'exercises'))).toEqual(readdirSync('exercises'));
  expect(existsSync(join(root, 'mine', 'schemas', 'spec.schema.json'))).toBe(true);
  expect(grade('01 --submission rubrics/01-group-count/solution.sql', { cwd: 'mine' }).status).toBe(0);
  expect(grade('init mine')).toMatchObject({ status: 2, stderr: expect.stringContaining('nothing was written') });
});
