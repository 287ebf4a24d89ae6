import { expect, test } from 'vitest';
import { trip, why } from '../testing/taxis.ts';

const events = [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 4, '09:40'), trip(3, 'docks', 4, '10:20')];
const hourly = {
  output: { mode: 'append', columns: { area: 'STRING', h: 'TIMESTAMP(3)', km: 'INT' } },
  batch: "SELECT area, date_trunc('hour', started) AS h, sum(km) AS km FROM trips GROUP BY ALL",
  events,
};
const windowed = (columns: string, size = "'1' HOUR") =>
  `SELECT area, ${columns} FROM TABLE(TUMBLE(TABLE trips, DESCRIPTOR(started), INTERVAL ${size}))
   GROUP BY area, window_start, window_end`;

test('a window of the wrong size, or named by its end', async () => {
  expect(await why(hourly, 'convergence', windowed('window_start AS h, SUM(km) AS km', "'30' MINUTE"))).toMatch(
    /^wrong-window-size: The windows are 30min long/,
  );
  expect(await why(hourly, 'convergence', windowed('window_end AS h, SUM(km) AS km'))).toMatch(
    /^window-end-for-start: Every h is 1h late/,
  );
  expect(await why(hourly, 'convergence', windowed('window_start AS h, MAX(km) AS km'))).toBeUndefined();
});

test('windows that overlap are blamed, and a HOP whose windows do not is not', async () => {
  const hop = (slide: string) =>
    windowed('window_start AS h, MAX(km) AS km', `'${slide}' MINUTE, INTERVAL '1' HOUR`).replace('TUMBLE', 'HOP');
  expect(await why(hourly, 'convergence', hop('30'))).toMatch(/^overlapping-windows: HOP/);
  expect(await why(hourly, 'convergence', hop('60'))).toBeUndefined();
});

test('a window in processing time', async () => {
  const sql = windowed('window_start AS h, SUM(km) AS km').replace('started', 'proc');
  expect(await why(hourly, 'convergence', sql)).toMatch(/^window-in-processing-time/);
});
