import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { isFile } from '../../../course/files.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** Set CHROMIUM where the browser is not on PATH. */
export const CHROMIUM: string | undefined =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(isFile);

if (!CHROMIUM) console.warn('No page is tested in a browser: there is no chromium on PATH or in CHROMIUM.');

export const PHONE = { viewport: { width: 390, height: 800 } };

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/**
 * One browser for the tests of a suite. A test that opens a page also fails if the page loads anything from elsewhere,
 * breaks its own policy, throws or opens an alert.
 */
export function sharedBrowser(): (url: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  });
  afterAll(() => browser.close());
  return async (url, options) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(90_000);
    const home = url.startsWith('file:') ? url : `${new URL(url).origin}/`;
    const surprises: string[] = [];
    page.on(
      'request',
      (request) => request.url().startsWith(home) || request.url().startsWith('blob:') || surprises.push(request.url()),
    );
    page.on('console', (message) => message.text().startsWith('Failed to load') || surprises.push(message.text()));
    page.on('pageerror', (error) => surprises.push(error.message));
    page.on('dialog', (dialog) => surprises.push(dialog.message()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** Waits until the elements hold these texts, with their spaces evened out. */
export function texts(page: Page, selector: string) {
  const read = async () =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.trim().replace(/\s+/g, ' '));
  return expect.poll(read, { timeout: 90_000 });
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** How far the page, or anything that `selector` finds in it, reaches past the right edge of the window. */
export function overhang(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluateAll((all) => {
    const edges = all.map((element) => element.getBoundingClientRect().right);
    return Math.max(document.documentElement.scrollWidth, ...edges) - window.innerWidth;
  });
}

/** From 0 for black to 255 for white. */
export function brightness(page: Page): Promise<number> {
  return page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
}
