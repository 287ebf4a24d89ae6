import { expect, test } from 'vitest';
import { parseDuration } from './time.ts';

test.each([
  ['250', 250],
  ['10min', 600_000],
  [' 2 H ', 7_200_000],
  ['PT1H30M', 5_400_000],
  ['p1dt0.5s', 86_400_500],
])('the duration "%s" is %i ms', (text, milliseconds) => {
  expect(parseDuration(text)).toBe(milliseconds);
});

test.each(['', '1.5 h', '-1s', '1 week', 'P', 'PT', 'P1DT', 'P1M'])('"%s" is no duration', (text) => {
  expect(parseDuration(text)).toBeUndefined();
});
