import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratchCourse } from '../../cli/testing/run.ts';
import { specText } from '../../course/testing/specs.ts';
import { folderOf, zipped } from '../../gradebook/testing/downloads.ts';
import { AWKWARD, awkward, COUNTS, classOf, failed, passed, report, stopped, student } from '../testing/reports.ts';
import { classPage } from './class-page.ts';
import { replayPage } from './replay-page.ts';
import { studentPage } from './student-page.ts';
import { brightness, CHROMIUM, overhang, PHONE, press, sharedBrowser, texts } from './testing/chromium.ts';

const WRONG_BOTH = readFileSync('grader/cli/fixtures/answers/wrong-both.sql', 'utf8');

const HIDING_RUBRIC = `version: 1
checks: { changelog: { points: 5 }, convergence: { points: 5 } }
hidden:
  - { name: a long name, events: [{ table: clicks, row: [ab] }, { table: clicks, row: [abcdef] }] }`;

test('a page holds the text report, for a viewer that runs no script', () => {
  expect(studentPage(report(failed('01')))).toMatch(/<noscript>[^<]*<pre>[^<]*Why: x is counted twice/);
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const visit = sharedBrowser();
  const open = (source, options?) =>
    visit(pathToFileURL(join(folderOf({ 'page.html': source }), 'page.html')).href, options);
  const replayOf = (timeline) => replayPage({ title: 'A replay', timelines: [timeline] });

  test("the keyboard steps through a replay, and the folded table changes beside DuckDB's", async () => {
    const page = await open(replayOf(COUNTS));
    await texts(page, '.folded tbody tr').toEqual(['new x 1']);
    await press(page, 'Tab', 'Tab', 'Tab', 'Enter', 'ArrowRight');
    await texts(page, 'output').toEqual(['After event 3']);
    await texts(page, 'tr[aria-current]').toEqual([expect.stringMatching(/09:20:00.*-U \(x, 1\).*\+U \(x, 3\)/)]);
    await texts(page, '.folded tbody tr').toEqual(['gone x 1', 'new x 3', 'y 1']);
    await texts(page, '.batch tbody tr').toEqual(['gone x 1', 'new x 2', 'y 1']);
    await press(page, 'End');
    await texts(page, '.folded tbody tr').toEqual(['x 3', 'y 1']);
    await press(page, 'Home');
    await texts(page, '.folded tbody tr').toEqual([]);
  });

  test('the topic of an upsert sink follows the step, and keeps its newest record in view', async () => {
    const changes = [['+I', 'y', 1], ...Array.from({ length: 40 }, (_, n) => ['+U', 'x', n]), ['-D', 'y', 1]];
    const steps = changes.map(([kind, ...row], index) => ({
      event: index + 1,
      watermarks: {},
      changes: [{ kind, row }],
    }));
    const page = await open(replayOf({ ...COUNTS, upsertKey: ['user'], steps }));
    await page.locator('[data-event="2"]').click();
    await texts(page, '.topic tbody tr').toEqual(['0 (y) (y, 1)', 'new 1 (x) (x, 0)']);
    await page.locator('[data-event="42"]').click();
    await texts(page, '.topic .new').toEqual(['new 41 (y) null tombstone']);
    await texts(page, '.folded tbody tr').toEqual(['x 39', 'gone y 1']);
    const [newest, box] = await Promise.all(['.topic .new', '.topic'].map((part) => page.locator(part).boundingBox()));
    expect(newest.y).toBeLessThan(box.y + box.height - 10);
  });

  test('a failing report, on a phone in the dark: the code, one Why, one timeline, and the wrong change', async () => {
    const { stdout } = scratchCourse().grade('exercises/03-temporal --submission answers/wrong-both.sql --format html');
    const page = await open(stdout, { ...PHONE, colorScheme: 'dark' });
    await texts(page, '.check .badge').toEqual(['✗ failed', '✗ failed']);
    await texts(page, '.line').toEqual(WRONG_BOTH.trim().split('\n'));
    await texts(page, 'mark.line').toEqual([expect.stringContaining('LEFT JOIN rates')]);
    expect(await page.locator('.why').count()).toBe(1);
    expect(await page.locator('.timeline').count()).toBe(1);
    await texts(page, 'tr[aria-current] .wrong').toContain('+I (1, 120.000000) ✗ expected (1, 110.000000)');
    expect(await overhang(page, '.events td, .events .tuple')).toBe(0);
    expect(await brightness(page)).toBeLessThan(50);
  });

  test('a report on two sinks lists each scenario once for each, and marks only the one that fails', async () => {
    const answer = readFileSync('rubrics/15-late-data/wrong/in-neither.sql', 'utf8');
    const submission = join(folderOf({ 'answer.sql': answer }), 'answer.sql');
    const folder = resolve('exercises/15-late-data');
    const page = await open(scratchCourse().grade(`"${folder}" --submission "${submission}" --format html`).stdout);
    await texts(page, '.choices button:has-text("still open")').toEqual([
      '✗ late, while its hour is still open (into late_fares)',
      '✓ late, while its hour is still open (into hourly)',
    ]);
  });

  test('a row that was right when it came is marked where it should have been taken back', async () => {
    const [folder, answer] = ['exercises/26-predict-join', 'rubrics/26-predict-join/wrong/padded-row-stays.changelog'];
    const command = `"${resolve(folder)}" --submission "${resolve(answer)}" --format html`;
    const page = await open(scratchCourse().grade(command).stdout);
    await texts(page, 'output').toEqual(['After event 2']);
    await texts(page, 'tr[aria-current] .expected').toContain('✗ expected (ada, NULL) to be taken back');
  });

  test('a cause that two checks word differently is given once', async () => {
    const why = (message) => ({
      status: 'failed',
      score: 0,
      maxScore: 5,
      findings: [{ code: 'no-ttl', message, diagnosis: true }],
    });
    const page = await open(
      studentPage(
        report({ ...failed('01'), checks: { changelog: why('A row stays.'), state: why('All rows stay.') } }),
      ),
    );
    await texts(page, '.why').toEqual(['Why: A row stays.']);
  });

  test('what is left out is counted', async () => {
    const steps = Array.from({ length: 230 }, (_, n) => ({
      event: n + 1,
      watermarks: {},
      changes: [{ kind: '+I', row: ['x', n] }],
      ...(n === 0 && { omitted: 7 }),
    }));
    const rows = { columns: ['n'], missing: steps.slice(0, 60).map((_, n) => [n]), extra: [], changed: [], omitted: 5 };
    const finding = { code: 'wrong-rows', message: 'Rows differ.', scenario: 'long', rows };
    const page = await open(
      studentPage(report(failed('01', [{ ...finding, timeline: { ...COUNTS, scenario: 'long', steps } }]))),
    );
    await texts(page, '.more').toEqual([
      '… and 15 more rows, not shown',
      '… and 7 more changes, not shown',
      '30 more events: step on to see them',
      'It lacks 7 changes that the timeline leaves out.',
    ]);
    await page.getByRole('slider').press('End');
    await texts(page, '.more').toEqual(
      expect.arrayContaining(['200 earlier events: step back to see them', '… and 30 more rows, not shown']),
    );
  });

  test('a replay that crashes replaces the page of the one before', async () => {
    const { root, grade, write } = scratchCourse();
    const replay = (answer) =>
      grade(`replay exercises/03-temporal --submission ${answer} --format html --output x.html`);
    expect(replay('answers/correct.sql').status).toBe(0);
    write('crash.sql', 'SELECT order_id,\n  CAST(currency AS INT) AS usd\nFROM orders');
    expect(replay('crash.sql').status).toBe(1);
    const page = await open(readFileSync(join(root, 'x.html')));
    await texts(page, '.error').toEqual([expect.stringContaining('EUR')]);
    expect(await page.locator('.timeline').count()).toBe(0);
  });

  test("a student's page shows the final grade, and how it came about", async () => {
    const deductions = [{ points: 1.5, reason: 'It came 2 days late.' }];
    const page = await open(
      studentPage({ ...student('late', '1', passed('01'), stopped('02', 'missing')), final: 8.5, deductions }),
    );
    await texts(page, '.total, .deductions tr').toEqual([
      '8.5/20',
      '10 Earned in the exercises.',
      '−1.5 It came 2 days late.',
    ]);
  });

  test("a cell of the class's grid shows that student's code, a command that replays it and, on request, hidden scenarios", async () => {
    const answer = 'SELECT name, COUNT(*) AS n FROM clicks\nWHERE CHAR_LENGTH(name) < 3 GROUP BY name';
    const { root, grade } = scratchCourse({
      'exercises/count/spec.yaml': specText({}),
      'rubrics/count/rubric.yaml': HIDING_RUBRIC,
      'class/short names/count.sql': answer,
    });
    const page = await open(grade('class class --only count --reveal --format html').stdout);
    await page.locator('#grid td button').click();
    await texts(page, '.line').toEqual(answer.split('\n'));
    await texts(page, '.choices [aria-pressed="true"]').toEqual(['✗ a long name']);

    const zip = await zipped({ 'zipped/count.sql': 'SELECT name, 1 AS n FROM clicks', 'other/count.sql': answer });
    const archive = await open(
      grade(`class "${join(folderOf({ 'class.zip': zip }), 'class.zip')}" --only count --format html`).stdout,
    );
    await archive.locator('#grid td button').first().click();
    await texts(archive, '.finding').toEqual([expect.stringContaining('It fails on a hidden scenario')]);
    await archive.getByText('Next student').click();
    const [download] = await Promise.all([archive.waitForEvent('download'), archive.getByText('save it as').click()]);
    const saved = join(root, download.suggestedFilename());
    await download.saveAs(saved);

    const replayed = async (shown) => {
      const command = await shown.locator('p:has-text("Replay it") .command').textContent();
      return grade(`${command.replace('grade', '')} --format json`)
        .json()
        .changelog.map(({ row }) => row.join());
    };
    expect(await replayed(page)).toEqual(['ab,1']);
    expect(await replayed(archive)).toEqual(['x,1', 'y,1', 'x,1']);
  });

  test("a student's text stays text", async () => {
    const page = await open(
      classPage(classOf(student(AWKWARD, '1', { ...awkward('01'), source: `</script>${AWKWARD}` }))),
    );
    await page.locator('#grid td button').click();
    await texts(page, 'dialog .why').toEqual([expect.stringContaining('<script>alert(1)</script>')]);
    expect(await page.locator('#root script').count()).toBe(0);
  });

  test('a grid of 1,000 students sorts, filters, marks overrides, and goes from student to student', async () => {
    const ids = Array.from({ length: 15 }, (_, n) => `e${n}`);
    const leaking = (id) => ({
      ...passed(id),
      status: 'failed',
      checks: { ...passed(id).checks, state: failed(id).checks.convergence },
    });
    const one = (n: number, id: string) => {
      if (n === 500) return { ...failed(id), score: 11, overridden: true };
      if (n === 2) return leaking(id);
      return n % 9 === 0 ? stopped(id, 'invalid', `Error ${n} in ${id}`) : n % 2 ? failed(id) : passed(id);
    };
    const students = Array.from({ length: 1000 }, (_, n) =>
      student(`student-${n}`, undefined, ...ids.map((id) => one(n, id))),
    );
    const source = classPage(classOf(...students));
    expect(source.length).toBeLessThan(4e6);

    const page = await open(source);
    await page.getByLabel('Show').selectOption('with an override');
    await texts(page, '#grid tbody :is(th, td:nth-child(3))').toEqual(['student-500', '11* ✓✗']);
    await texts(page, '#summary tr:first-child > :is(:nth-child(2), :nth-child(6))').toEqual([
      'both right',
      'state grows',
      '442',
      '1',
    ]);
    await page.getByLabel('Find').fill('student-99');
    await page.getByLabel('Show').selectOption('everyone');
    await page.getByRole('button', { name: 'e14' }).press('Enter');
    await texts(page, '#grid tbody tr:nth-child(-n+4) th').toEqual([
      'student-99',
      'student-990',
      'student-999',
      'student-991',
    ]);
    await press(page, 'Tab', 'ArrowDown', 'ArrowDown', 'End', 'ArrowLeft', 'Enter');
    await texts(page, 'dialog .why').toEqual(['Error 999 in e13 (line 3)']);
    await press(page, 'Tab', 'Enter');
    await texts(page, '#whose').toEqual(['student-991']);
    await texts(page, 'dialog .folded tbody tr').toEqual(['gone x 1', 'new x 3', 'y 1']);
    await press(page, 'Escape');
    await texts(page, '#grid tr:has([tabindex="0"]:focus) th').toEqual(['student-991']);
  });
});
