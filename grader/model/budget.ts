import { OutOfBudget, TooBusy } from './errors.ts';
import { ANSWER_CPU, ANSWER_STEPS, WATCHDOG_SECONDS } from './limits.ts';
import { stopwatch, watched } from './watchdog.ts';

const LIMITS = { steps: ANSWER_STEPS, cpu: ANSWER_CPU, watchdogSeconds: WATCHDOG_SECONDS };

/** Asking for the processor's time is a system call. */
const STEPS_BETWEEN_LOOKS = 20_000;

/** The watchdog cut work off that had not used up its processor time: the machine was busy, or paused. */
class Starved extends Error {
  /** How many times as long it would have needed for that. */
  readonly factor: number;

  constructor(factor: number) {
    super();
    this.factor = factor;
  }
}

/** The next try gets that much more real time with a margin, and no more: a runaway takes all that it is given. */
const LONGER = { margin: 1.3, atMost: 4 };

/** What a piece of work took from a budget, less what it gave back. */
export interface Cost {
  readonly spent: number;
  readonly fromLeft: number;
  readonly milliseconds: number;
}

/**
 * What one answer may still spend, on everything that is done with it.
 *
 * Steps decide, so that a verdict is the same on every machine. The processor's time, which load does not stretch,
 * stands behind them. Real time never gives a verdict: it only makes us look, and try again.
 */
export class Budget {
  readonly #tooSlow: string;
  readonly #limits: typeof LIMITS;
  #spent = 0;
  #left: number;
  #milliseconds: number;
  #queue: Promise<unknown> = Promise.resolve();

  // These belong to the try that is under way.
  #stopAt = Number.POSITIVE_INFINITY;
  #timeout = 0;
  #lookedAt = 0;
  #used = 0;
  #lap: (() => number) | undefined;

  /** There is one message, since the machine's speed decides whether steps or time run out first. */
  constructor(tooSlow: string, limits: typeof LIMITS = LIMITS) {
    this.#tooSlow = tooSlow;
    this.#limits = limits;
    this.#left = limits.steps.base;
    this.#milliseconds = limits.cpu.base;
  }

  get spent(): number {
    return this.#spent;
  }

  get left(): number {
    return this.#left;
  }

  /**
   * Does a piece of work, such as a replay, once those before it have ended. If the watchdog cuts it off unfairly,
   * what it spent is given back and it is called again, so it must start from nothing.
   */
  draw<T>(work: () => T | Promise<T>, maxSteps: number = Number.POSITIVE_INFINITY): Promise<T> {
    const turn = this.#queue.then(() => this.#try(work, maxSteps));
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  /** Within `draw`: charges the time that `work` takes. It can be stopped only where it calls `spend`. */
  time<T>(work: () => T): T {
    [this.#lap, this.#used] = [stopwatch(), 0];
    try {
      const value = work();
      this.#look();
      return value;
    } finally {
      this.#lap = undefined;
    }
  }

  /** The same, and it can be stopped anywhere. Long work says how many `events` it has, for more real time. */
  watch<T>(work: () => T, events: number = 0): T {
    return this.time(() => {
      const run = watched(this.#timeout * (1 + events / 50_000), work);
      if (run) return run.value;
      this.#look();
      throw new Starved(1 + this.#milliseconds / this.#used);
    });
  }

  costOf<T>(work: () => T): { value: T; cost: Cost } {
    const [spent, left, milliseconds] = [this.#spent, this.#left, this.#milliseconds];
    const value = work();
    return {
      value,
      cost: {
        spent: this.#spent - spent,
        fromLeft: left - this.#left,
        milliseconds: milliseconds - this.#milliseconds,
      },
    };
  }

  /** Within `draw`, for work that started with as much `left` as there is now: whether it would get to its end again. */
  affords({ spent, milliseconds }: Cost): boolean {
    return this.#spent + spent <= this.#stopAt && milliseconds < this.#milliseconds;
  }

  /** In place of doing that work again. */
  pay({ spent, fromLeft, milliseconds }: Cost): void {
    this.#spent += spent;
    this.#left -= fromLeft;
    this.#milliseconds = Math.min(this.#milliseconds - milliseconds, this.#limits.cpu.base);
  }

  spend(steps: number): void {
    this.#spent += steps;
    this.#left -= steps;
    if (this.#left < 0 || this.#spent > this.#stopAt) {
      this.#left = Math.max(this.#left, 0);
      throw this.exceeded();
    }
    if (this.#spent - this.#lookedAt > STEPS_BETWEEN_LOOKS) this.#look();
  }

  /** Before each event. */
  refill(): void {
    const { steps, cpu } = this.#limits;
    this.#left = Math.min(this.#left + steps.perEvent, steps.base);
    this.#milliseconds += cpu.perEvent;
  }

  exceeded(): OutOfBudget {
    return new OutOfBudget(this.#tooSlow);
  }

  async #try<T>(work: () => T | Promise<T>, maxSteps: number): Promise<T> {
    const before = [this.#spent, this.#left, this.#milliseconds] as const;
    this.#stopAt = this.#spent + maxSteps;
    const { first, longest } = this.#limits.watchdogSeconds;
    for (let seconds = first; seconds <= longest; ) {
      [this.#timeout, this.#lookedAt] = [seconds * 1000, this.#spent];
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Starved)) throw error;
        [this.#spent, this.#left, this.#milliseconds] = before;
        seconds *= Math.min(error.factor * LONGER.margin, LONGER.atMost);
      }
    }
    throw new TooBusy('The machine was too busy to run this answer, however long it waited. Grade it again.');
  }

  #look(): void {
    const { base, perMillionSteps } = this.#limits.cpu;
    const earned = ((this.#spent - this.#lookedAt) * perMillionSteps) / 1e6;
    this.#lookedAt = this.#spent;
    const used = this.#lap?.() ?? 0;
    this.#used += used;
    this.#milliseconds = Math.min(this.#milliseconds + earned - used, base);
    if (this.#milliseconds >= 0) return;
    // With nothing in hand, a pause of the garbage collector would decide the next replay.
    this.#milliseconds = base / 3;
    throw this.exceeded();
  }
}
