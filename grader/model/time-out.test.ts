import { afterEach, expect, it, vi } from 'vitest';
import { timeOut } from './time-out.ts';

afterEach(() => vi.useRealTimers());

it('expires after its time, and no more once it is cancelled', () => {
  vi.useFakeTimers();
  const expire = vi.fn();
  const cancel = timeOut(1000, expire);
  vi.advanceTimersByTime(999);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  cancel();
  vi.advanceTimersByTime(1000);
  expect(expire).toHaveBeenCalledOnce();
});

it('does not count the time for which the process stood still', async () => {
  const expire = vi.fn();
  const cancel = timeOut(750, expire);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  await new Promise((resolve) => setTimeout(resolve, 1));
  cancel();
  expect(expire).not.toHaveBeenCalled();
});
