import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../../gradebook/testing/downloads.ts';
import { AWKWARD, awkward, COUNTS, classOf, failed, passed, report, stopped, student } from '../testing/reports.ts';
import { classPage } from './class-page.ts';
import { replayPage } from './replay-page.ts';
import { studentPage } from './student-page.ts';
import { CHROMIUM, launchChromium } from './testing/chromium.ts';

if (!CHROMIUM) console.warn('The HTML pages are not tested in a browser: there is no chromium on PATH or in CHROMIUM.');

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  /** The test also fails if the page loads anything, logs an error or opens an alert. */
  async function open(source: string): Promise<Page> {
    const url = pathToFileURL(join(folderOf({ 'page.html': source }), 'page.html')).href;
    const page = await browser.newPage();
    const surprises: string[] = [];
    page.on('request', (request) => request.url() !== url && surprises.push(request.url()));
    page.on('console', (message) => surprises.push(message.text()));
    page.on('pageerror', (error) => surprises.push(error.message));
    page.on('dialog', (dialog) => surprises.push(dialog.message()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  async function rows(page: Page, panel: string): Promise<string[]> {
    return (await page.locator(`${panel} tbody tr:visible`).allInnerTexts()).map((text) =>
      text.trim().replace(/\s+/g, ' '),
    );
  }

  async function press(page: Page, ...keys: string[]): Promise<void> {
    for (const key of keys) await page.keyboard.press(key);
  }

  test("the keyboard steps through a replay, and the folded table changes beside DuckDB's", async () => {
    const page = await open(replayPage('Counts', [COUNTS]));
    expect(await rows(page, '.folded')).toEqual(['new x 1']);
    await press(page, 'Tab', 'Tab', 'Tab', 'Enter', 'ArrowRight');
    expect(await page.locator('output').innerText()).toBe('After event 3');
    expect(await page.locator('[aria-current]').innerText()).toMatch(/09:20:00.*-U \(x, 1\).*\+U \(x, 3\)/s);
    expect(await rows(page, '.folded')).toEqual(['gone x 1', 'new x 3', 'y 1']);
    expect(await rows(page, '.batch')).toEqual(['gone x 1', 'new x 2', 'y 1']);
    await press(page, 'End');
    expect(await rows(page, '.folded')).toEqual(['x 3', 'y 1']);
    await press(page, 'Home');
    expect(await rows(page, '.folded')).toEqual([]);
  });

  test('an upsert sink shows its records with tombstones, and the compacted topic', async () => {
    const changes = [
      ['+I', 'x', 1],
      ['+I', 'y', 1],
      ['+U', 'x', 2],
      ['-D', 'y', 1],
    ];
    const steps = changes.map(([kind, ...row], index) => ({
      event: index + 1,
      watermarks: {},
      changes: [{ kind, row }],
    }));
    const page = await open(replayPage('Topic', [{ ...COUNTS, upsertKey: ['user'], steps }]));
    await page.locator('[data-event="4"]').click();
    expect(await rows(page, '.topic')).toEqual([
      '0 (x) (x, 1)',
      '1 (y) (y, 1)',
      '2 (x) (x, 2)',
      'new 3 (y) null tombstone',
    ]);
    expect(await rows(page, '.folded')).toEqual(['x 2', 'gone y 1']);
  });

  test('a report says each verdict in words, and opens at the event that went wrong', async () => {
    const page = await open(studentPage(report(failed('01'), stopped('02', 'ungraded'))));
    const checks = await page.locator('.check header').allInnerTexts();
    expect(checks).toEqual([
      expect.stringMatching(/changelog.*passed.*4\/4/s),
      expect.stringMatching(/convergence.*failed.*0\/6/s),
    ]);
    expect(await page.locator('output').innerText()).toBe('After event 3');
    expect(await page.locator('#exercise-02').innerText()).toContain('your instructor will grade it');
  });

  test("a student's text stays text", async () => {
    const page = await open(classPage(classOf(student(AWKWARD, '1', awkward('01')))));
    await page.locator('#grid button').click();
    expect(await page.locator('dialog .why').innerText()).toContain('<script>alert(1)</script>');
    expect(await page.locator('script').count()).toBe(1);
  });

  test('the grid of 1,000 students is one tab stop, and opens any report', async () => {
    const ids = Array.from({ length: 15 }, (_, n) => `e${n}`);
    const one = (n: number, id: string) =>
      n % 9 === 0 ? stopped(id, 'invalid', `Error ${n} in ${id}`) : n % 2 ? failed(id) : passed(id);
    const students = Array.from({ length: 1000 }, (_, n) =>
      student(`student-${n}`, undefined, ...ids.map((id) => one(n, id))),
    );
    const source = classPage(classOf(...students));
    expect(source.length).toBeLessThan(4e6);

    const page = await open(source);
    await page.locator('#find').fill('student-99');
    await press(page, 'Tab', 'PageDown', 'End', 'ArrowLeft', 'Enter');
    expect(await page.locator('dialog .why').innerText()).toBe('Error 999 in e13');
    await press(page, 'Escape', 'ArrowUp', 'ArrowUp', 'Enter');
    await page.locator('dialog[open] .stepper').waitFor();
    expect(await page.locator('#whose').innerText()).toBe('student-997');
    expect(await rows(page, 'dialog .folded')).toEqual(['gone x 1', 'new x 3', 'y 1']);
    expect(await page.locator('#grid [tabindex="0"]').count()).toBe(1);
  });
});
