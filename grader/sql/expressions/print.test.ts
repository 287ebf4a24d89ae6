import { expect, test } from 'vitest';
import { bind, show } from './testing/bind.ts';

test.each([
  '(i + b) * 2 - (j - 1)',
  "p AND (s = 'it''s' OR NOT p)",
  "ts >= lt - INTERVAL '90' MINUTE",
  'CASE WHEN i IS NULL THEN 0 ELSE -i END',
  'CAST(s AS INT) + EXTRACT(HOUR FROM ts)',
  "FLOOR(ts TO DAY) < TIMESTAMP '2024-03-01 09:00:00'",
  'COALESCE(d, i)',
  "ARRAY[ra[1].sku, r.city, JSON_OBJECT('k' VALUE m['os'])]",
])('%s prints as it was written', (sql) => {
  expect(show(bind(sql))).toBe(sql);
});
