import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Runner } from './runner.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A job takes as many milliseconds as its question says. */
function setUp() {
  const log: string[] = [];
  const runner = new Runner(() => {
    log.push('start');
    return {
      run: ({ question }) => {
        log.push(`run ${question}`);
        return new Promise((resolve) => setTimeout(resolve, question, { answer: question }));
      },
      close: async () => void log.push('close'),
    };
  });
  const ask = (question: number) => {
    const cancel = new AbortController();
    return { cancel: () => cancel.abort(), result: runner.run({ question }, cancel.signal) };
  };
  return { log, ask };
}

test('a newer edit ends a runaway with its worker, and skips a run that still waits', async () => {
  const { log, ask } = setUp();
  const [runaway, waiting, newest] = [ask(1e9), ask(7), ask(5)];
  await vi.advanceTimersByTimeAsync(10);
  runaway.cancel();
  waiting.cancel();
  await vi.advanceTimersByTimeAsync(1100);
  expect(await newest.result).toEqual({ answer: 5 });
  expect(log).toEqual(['start', 'run 1000000000', 'close', 'start', 'run 5']);
});

test('a short run that is cancelled leaves its worker warm', async () => {
  const { log, ask } = setUp();
  const short = ask(50);
  await vi.advanceTimersByTimeAsync(10);
  short.cancel();
  ask(1500);
  await vi.advanceTimersByTimeAsync(2000);
  expect(log).toEqual(['start', 'run 50', 'run 1500']);
});
