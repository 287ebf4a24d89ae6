import { expect, test } from 'vitest';
import { hourly, windowed } from '../testing/hourly.ts';
import { why } from '../testing/taxis.ts';

test('a window of the wrong size, or named by its end', async () => {
  expect(await why(hourly, 'convergence', windowed('window_start AS h, SUM(km) AS km', "'30' MINUTE"))).toMatch(
    /^wrong-window-size: The windows are 30min long/,
  );
  expect(await why(hourly, 'convergence', windowed('window_end AS h, SUM(km) AS km'))).toMatch(
    /^window-end-for-start: Every h is 1h late/,
  );
  expect(await why(hourly, 'convergence', windowed('window_start AS h, MAX(km) AS km'))).toMatch(/^wrong-aggregate/);
});

test('windows that overlap are blamed, and a HOP whose windows do not is not', async () => {
  const hop = (slide: string) =>
    windowed('window_start AS h, MAX(km) AS km', `'${slide}' MINUTE, INTERVAL '1' HOUR`).replace('TUMBLE', 'HOP');
  expect(await why(hourly, 'convergence', hop('30'))).toMatch(/^overlapping-windows: HOP/);
  expect(await why(hourly, 'convergence', hop('60'))).toMatch(/^wrong-aggregate/);
});

test('a window in processing time', async () => {
  const sql = windowed('window_start AS h, SUM(km) AS km').replace('started', 'proc');
  expect(await why(hourly, 'convergence', sql)).toMatch(/^window-in-processing-time/);
});
