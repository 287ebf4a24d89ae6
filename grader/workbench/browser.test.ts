import { describe, expect, test } from 'vitest';
import { brightness, CHROMIUM, overhang, PHONE, press, sharedBrowser, texts } from '../report/html/testing/chromium.ts';
import { sharedWorkbench } from './testing/serve.ts';

const MARKUP = `<script>alert(1)</script><img src=x onerror=alert(2)>`;
const README = `# Counting\n\n${MARKUP}\n\nIn a line <code> <img/src=x onerror=alert(3)>, [a link](javascript:alert(4)), ![a picture](http://127.0.0.1:1/p.png)`;

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const visit = sharedBrowser();
  const workbench = sharedWorkbench(
    ['01-group-count', '03-temporal', '07-as-of-operator', '15-late-data', '25-predict-count'],
    {
      'exercises/01-group-count/README.md': README,
    },
  );
  const open = (id, options?) =>
    visit(`${workbench.address}#${id}`, { viewport: { width: 1440, height: 900 }, ...options });
  const verdict = (page) => texts(page, '.verdict[aria-busy="false"] [role="status"] .badge');
  const file = (path) => expect.poll(() => workbench.read(`exercises/${path}`), { timeout: 90_000 });
  const rewrite = async (page, text) => {
    await page.locator('.cm-content').press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };

  test('the keyboard alone takes an SQL exercise from its starter to a pass', async () => {
    const page = await open('03-temporal');
    await verdict(page).toEqual(['✗ failed']);
    await texts(page, '.verdict .why').toEqual([expect.stringContaining('regular join')]);
    await texts(page, 'output').toEqual(['After event 3']);
    await press(page, 'Tab', 'Enter', 'Tab', 'Enter');
    await texts(page, '.hint b').toEqual([expect.stringContaining('Hint 1 of')]);

    await press(page, 'Shift+Tab', 'ControlOrMeta+a');
    await page.keyboard.insertText(
      'SELECT o.order_id, o.amount * r.rate AS usd\nFROM orders o LEFT JOIN rates FOR SYSTEM_TIME AS OF o.',
    );
    await page.keyboard.type('order_ti');
    await texts(page, '.cm-completionLabel').toEqual(['order_time']);
    await page.keyboard.insertText('me r ON o.currency = r.curency');
    await texts(page, '.cm-lintRange-error').toEqual(['r.curency']);
    await press(page, 'Escape', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'r');
    await verdict(page).toEqual(['✓ passed']);
    await file('03-temporal/submission.sql').toMatch(/AS OF o.order_time r ON o.currency = r.currency$/);
    await texts(page, '.links a:has(.done) .name').toEqual(['03-temporal']);
  });

  test('the plan shows what flows and what waits, and a row shows where it came from', async () => {
    workbench.write('exercises/03-temporal/submission.sql', workbench.read('rubrics/03-temporal/solution.sql'));
    const page = await open('03-temporal');
    await page.locator('[data-event="2"] th').click();
    await texts(page, '.flow').toContain('+I (1, EUR, 100.00, 09:30:00)');
    await texts(page, '.waiting').toEqual(['(1, EUR, 100.00, 09:30:00) waits for orders and rates to reach 09:30:00']);
    await page.getByRole('slider').press('End');
    await page.locator('.folded tbody tr').first().click();
    await texts(page, '.origin li').toEqual([
      'rates +I (EUR, 1.1000, 09:00:00)',
      'orders +I (1, EUR, 100.00, 09:30:00)',
    ]);

    await page.getByText('Edit these events').click();
    await page.getByLabel('amount of event 2').fill('lots');
    await texts(page, '.explorer [role="alert"]').toEqual([
      expect.stringContaining('Event 2: lots does not fit amount'),
    ]);
    await page.getByLabel('amount of event 2').fill('7');
    await page.getByLabel('Move event 2 up').click();
    await page.getByText('+ wait').click();
    await texts(page, '.events .input').toEqual(expect.arrayContaining(['wait 1h']));
    await page.getByRole('slider').press('End');
    await texts(page, '.batch tbody tr').toContain('1 7.700000');
    await file('03-temporal/scratch.yaml').toMatch(/^- { table: orders, kind: \+I, row: \[1, EUR, 7, .*wait: 1h }\n$/s);
  });

  test('a query with two sinks opens at the one that is wrong, and each has its own replay', async () => {
    workbench.write(
      'exercises/15-late-data/submission.sql',
      workbench.read('rubrics/15-late-data/wrong/in-neither.sql'),
    );
    const page = await open('15-late-data');
    await texts(page, '[aria-label="Sinks"] button').toEqual(['into hourly', '✗ into late_fares']);
    await texts(page, '[aria-label="Sinks"] [aria-pressed="true"]').toEqual(['✗ into late_fares']);
    await texts(page, '.explorer .finding').toContainEqual(expect.stringContaining('Sink late_fares'));

    await page.getByRole('button', { name: 'into hourly' }).click();
    await texts(page, '.explorer .finding').toEqual([]);
    await page.getByText('one fare from a tunnel').click();
    await page.getByRole('slider').press('End');
    await texts(page, '.folded tbody tr').toContain('09:00:00 1030 from?');
    await page.getByRole('button', { name: 'into late_fares' }).click();
    await page.getByRole('slider').press('End');
    await page.locator('.folded tbody tr').first().click();
    await texts(page, '.origin li').toContain('fares +I (5, 5, 09:15:00)');
  });

  test('a prediction is graded as it is typed, and has no scratchpad', async () => {
    const page = await open('25-predict-count');
    await texts(page, '[aria-label="Scenarios"] button').toEqual(['✗ a morning at two branches']);
    await rewrite(page, workbench.read('rubrics/25-predict-count/solution.changelog'));
    await verdict(page).toEqual(['✓ passed']);
    await texts(page, '.menu header .quiet').toEqual([expect.stringMatching(/^\d of 5 passed$/)]);
  });

  test('a TypeScript exercise goes from its starter, past a runaway, to a pass, on a phone in the dark', async () => {
    const page = await open('07-as-of-operator', { ...PHONE, colorScheme: 'dark' });
    await verdict(page).toEqual(['✗ failed']);
    await rewrite(page, 'for (;;) {}\nexport default {};');
    await page.waitForRequest(/verdict$/);
    const solution = workbench.read('rubrics/07-as-of-operator/solution.ts');
    await rewrite(page, solution);
    await verdict(page).toEqual(['✓ passed']);
    await file('07-as-of-operator/submission.ts').toBe(solution);
    await texts(page, '.explorer[aria-busy="false"] .node b').toContain('Your operator');
    await page.getByRole('slider').press('Home');
    await press(page, 'ArrowRight');
    await texts(page, '.state tbody tr').toHaveLength(1);
    expect(await overhang(page, '.card, .events td, .panel')).toBe(0);
    expect(await brightness(page)).toBeLessThan(50);
  });

  test('an outside edit shows up and survives, and text stays text', async () => {
    const path = 'exercises/01-group-count/submission.sql';
    const page = await open('01-group-count');
    await texts(page, '.lesson').toEqual([expect.stringContaining(MARKUP)]);
    expect(await page.locator('.lesson :is(script, img, a)').count()).toBe(0);

    workbench.write(path, `SELECT '${MARKUP}' AS user_id, 1 AS n FROM clicks`);
    await texts(page, '.events .emitted').toContainEqual(expect.stringContaining(MARKUP));

    // The other editor saves just before this one does.
    await page.route(/answer/, (route) => {
      if (route.request().method() === 'PUT') workbench.write(path, '-- theirs');
      return route.continue();
    });
    await rewrite(page, '-- mine');
    await texts(page, '.conflict p').toEqual([expect.stringContaining('changed elsewhere')]);
    await texts(page, '.cm-content').toEqual(['-- theirs']);
    expect(workbench.read(path)).toBe('-- theirs');
    await page.unroute(/answer/);
    await page.getByText('Replace it with my version').click();
    await file('01-group-count/submission.sql').toBe('-- mine');
  });
});
