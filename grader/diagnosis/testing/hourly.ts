import { trip } from './taxis.ts';

export const events = [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 4, '09:40'), trip(3, 'docks', 4, '10:20')];

export const hourly = {
  output: { mode: 'append', columns: { area: 'STRING', h: 'TIMESTAMP(3)', km: 'INT' } },
  batch: "SELECT area, date_trunc('hour', started) AS h, sum(km) AS km FROM trips GROUP BY ALL",
  events,
};

export const windowed = (columns: string, size = "'1' HOUR") =>
  `SELECT area, ${columns} FROM TABLE(TUMBLE(TABLE trips, DESCRIPTOR(started), INTERVAL ${size}))
   GROUP BY area, window_start, window_end`;
