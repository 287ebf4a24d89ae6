import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeOrdered } from './sorted-list.ts';

test('it agrees with a stably sorted array, over several chunks', () => {
  const list = timeOrdered();
  const model = [];
  const steps = fc.sample(fc.tuple(fc.nat(300), fc.nat(9)), { seed: 1, numRuns: 6000, unbiased: true });
  for (const [id, [time, choice]] of steps.entries()) {
    const upTo = model.findLastIndex((item) => item.time <= time) + 1;
    if (choice < 2 && upTo > 0) {
      expect(list.removeAt(upTo - 1)).toEqual(model.splice(upTo - 1, 1)[0]);
    } else {
      expect(list.add({ time, id })).toBe(upTo);
      model.splice(upTo, 0, { time, id });
    }
    expect(list.find(time)).toEqual(model.find((item) => item.time === time));
  }
  expect(list.size).toBeGreaterThan(3000);
  expect([...list]).toEqual(model);

  const early = model.filter(({ time }) => time <= 200);
  expect(early.map(() => list.shiftUpTo(200))).toEqual(early);
  expect(list.shiftUpTo(200)).toBeUndefined();
  expect(list.at(0)).toEqual(model[early.length]);
});
