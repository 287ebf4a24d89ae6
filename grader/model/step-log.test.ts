import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROW_KINDS } from './change.ts';
import { PackedList } from './packed-list.ts';
import { StepLog, stepsOf } from './step-log.ts';

test('packed values come back exactly', () => {
  const near = (low, range) => fc.integer({ min: 0, max: range }).map((offset) => low + offset);
  const columns = [
    ...[255, 256, 65_535, 65_536, 2 ** 32 - 1, 2 ** 32].map((range) => fc.constantFrom(-7, range - 7)),
    near(Date.UTC(2024, 0, 1), 100_000),
    fc.constantFrom(0, -0, 1),
    fc.constantFrom(Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, 2 ** 60),
    fc.double(),
    fc.bigInt({ min: -100n, max: 100n }),
    fc.bigInt({ min: 2n ** 53n - 3n, max: 2n ** 53n + 3n }),
    fc.oneof(fc.constant(null), fc.integer(), fc.bigInt(), fc.string(), fc.boolean()),
  ];
  fc.assert(
    fc.property(fc.oneof(...columns.map((column) => fc.array(column))), (values) => {
      // A full chunk, and the start of the next.
      const long = Array.from({ length: values.length && 4200 }, (_, index) => values[index % values.length]);
      const packed = new PackedList();
      for (const value of long) packed.push(value);
      expect(long.findIndex((value, index) => !Object.is(packed.at(index), value))).toBe(-1);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([0, 4095, 5200])('a log of %i events gives the steps that went in', (events) => {
  const steps = Array.from({ length: events + 1 }, (_, index) => ({
    event: index < events ? index + 1 : 'end',
    changes: Array.from({ length: index < 2048 ? index % 3 : index >> 12 }, (_, nth) => ({
      kind: ROW_KINDS[(index + nth) % 4],
      row: [`key ${index % 7}`, BigInt(index), index === 5 ? null : index / 2],
    })),
    watermarks: { ...(index > 3 && { orders: 1000 * index }), ...(index > 3000 && { prices: Infinity }) },
    ...(index % 500 === 1 && { logs: ['a line'] }),
  }));
  const log = new StepLog();
  for (const step of steps) {
    for (const { kind, row } of step.changes) log.add(kind, row);
    log.close(step.watermarks, step.logs && { logs: step.logs });
  }
  const trace = log.traceWith({ engine: 'reference', columns: [], state: [] });
  expect([...stepsOf(trace)]).toEqual(steps);
  expect({ ...trace }.steps).toEqual(steps);
  expect([...stepsOf({ ...trace, steps: steps.slice(0, 1) })]).toEqual(steps.slice(0, 1));
});
