import { describe, expect, it } from 'vitest';
import { Budget } from './budget.ts';
import { OutOfBudget, Unsupported } from './errors.ts';

const LIMITS = {
  steps: { base: 1000, perEvent: 10 },
  cpu: { base: 60_000, perEvent: 0, perMillionSteps: 0 },
  watchdogSeconds: { first: 60, longest: 60 },
};

const budgetWith = (limits = {}) => new Budget('Too slow.', { ...LIMITS, ...limits });

/** Replays events of this many steps each, and gives the number that it got through. */
async function eventsReplayed(budget, events, steps, maxSteps?) {
  let done = 0;
  const replay = () => {
    for (; done < events; done++) {
      budget.refill();
      budget.spend(steps);
    }
  };
  await budget.draw(replay, maxSteps).catch((error) => expect(error).toBeInstanceOf(OutOfBudget));
  return done;
}

/** Takes real time and none of the processor's, as on a machine that is busy or paused. */
const stall = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

describe('steps', () => {
  it('never run out for an answer that takes what an event gives', async () => {
    expect(await eventsReplayed(budgetWith(), 100_000, 10)).toBe(100_000);
  });

  it('are shared by all replays, and quick events save none up', async () => {
    const budget = budgetWith();
    await eventsReplayed(budget, 100_000, 0);
    expect([await eventsReplayed(budget, 6, 110), await eventsReplayed(budget, 6, 110)]).toEqual([6, 3]);
    expect([budget.spent, budget.left]).toEqual([1100, 0]);
    expect(await eventsReplayed(budget, 6, 10)).toBe(6);
  });

  it('are left for later by a replay with a limit of its own', async () => {
    const budget = budgetWith();
    expect(await eventsReplayed(budget, 100, 110, 250)).toBe(2);
    expect(await eventsReplayed(budget, 100, 110)).toBe(6);
  });
});

describe("the processor's time", () => {
  const cpu = { ...LIMITS.cpu, base: 20 };

  it('ends a pattern that backtracks', async () => {
    const budget = budgetWith({ cpu, watchdogSeconds: { first: 0.1, longest: 60 } });
    const match = () => /^(a+)+$/.test(`${'a'.repeat(60)}!`);
    await expect(budget.draw(() => budget.watch(match))).rejects.toThrow(OutOfBudget);
  });

  it('ends work that has no watchdog, where it spends', async () => {
    const budget = budgetWith({ cpu, steps: { base: Infinity, perEvent: 0 } });
    const loop = () => {
      for (;;) budget.spend(1);
    };
    await expect(budget.draw(() => budget.time(loop))).rejects.toThrow(OutOfBudget);
  });
});

describe('real time', () => {
  it('gives work that was held up another try, at no cost', async () => {
    const budget = budgetWith({ watchdogSeconds: { first: 0.5, longest: 60 } });
    let tries = 0;
    const work = () => {
      budget.spend(600);
      if (++tries === 1) stall(10_000);
      return 'done';
    };
    expect([await budget.draw(() => budget.watch(work)), tries, budget.spent]).toEqual(['done', 2, 600]);
  });

  it('and in the end gives no verdict', async () => {
    const budget = budgetWith({ watchdogSeconds: { first: 0.02, longest: 0.1 } });
    await expect(budget.draw(() => budget.watch(() => stall(10_000)))).rejects.toThrow(Unsupported);
  });
});
