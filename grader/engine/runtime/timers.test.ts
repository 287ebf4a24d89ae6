import { expect, test } from 'vitest';
import { CLOCK_START } from '../../model/table.ts';
import { TimerQueue } from './timers.ts';
import { VirtualClock } from './virtual-clock.ts';

test('timers fire in time order, up to and including the given time', () => {
  const fired = [];
  const queue = new TimerQueue((name) => fired.push(name));
  queue.add(30, 'c');
  const cancelled = queue.add(15, 'cancelled');
  queue.add(10, 'a');
  queue.add(20, 'b');
  queue.remove(cancelled);
  queue.fireUntil(20);
  expect(fired).toEqual(['a', 'b']);
  expect(queue.nextTime).toBe(30);
});

test("timers of one time fire in the order of Flink's heap: the first, then from the last backwards", () => {
  const fired = [];
  const queue = new TimerQueue((name) => fired.push(name));
  for (const name of 'abcd') queue.add(5, name);
  queue.fireUntil(5);
  expect(fired).toEqual(['a', 'd', 'c', 'b']);
});

test('a timer that another one adds fires in the same round if it is due', () => {
  const fired = [];
  const queue = new TimerQueue((_, time) => {
    fired.push(time);
    queue.add(time + 10, null);
  });
  queue.add(10, null);
  queue.fireUntil(35);
  expect(fired).toEqual([10, 20, 30]);
});

test('a wait stops the clock at each timer, whichever operator set it', () => {
  const clock = new VirtualClock();
  const seen = [];
  const note = (name) => seen.push(`${name} at ${clock.now - CLOCK_START}`);
  const [first, second] = [clock.timers(note), clock.timers(note)];
  first.add(CLOCK_START + 30, 'b');
  second.add(CLOCK_START + 10, 'a');
  second.add(CLOCK_START + 51, 'too late');
  clock.wait(50);
  expect(seen).toEqual(['a at 10', 'b at 30']);
  expect(clock.now).toBe(CLOCK_START + 50);
});
