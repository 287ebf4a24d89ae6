import { CLOCK_START } from '../../model/table.ts';
import type { LocalClock } from './local-clock.ts';
import { dueAt, localClock } from './local-clock.ts';
import { TimerQueue } from './timers.ts';

interface Schedule {
  readonly nextTime: number;
  fireUntil(time: number): void;
}

/** Processing time. Only a `wait` moves it. */
export class VirtualClock {
  now: number = CLOCK_START;
  /** Of any state that is kept by this clock. */
  shortestTtl: number = Number.POSITIVE_INFINITY;
  /** Called while all that will have expired by `time` is still there. */
  beforeMove: ((time: number) => void) | undefined;
  // Operators are built from the sink back to the sources, so adding at the front puts the upstream ones first.
  readonly #schedules: Schedule[] = [];
  readonly #afterEvent: (() => void)[] = [];
  readonly #expiries: (() => void)[] = [];

  /** A queue of processing-time timers, whose times are on a local clock if one is given. */
  timers<T>(fire: (target: T, time: number) => void, local: LocalClock = localClock(undefined)): TimerQueue<T> {
    const queue = new TimerQueue(fire);
    this.#schedules.unshift({
      get nextTime() {
        return dueAt(queue.nextTime, local);
      },
      fireUntil: (time) => queue.fireUntil(local.passedAt(time)),
    });
    return queue;
  }

  /** Runs whenever the clock has moved, before the timers of that moment. */
  onMove(expire: () => void): void {
    this.#expiries.push(expire);
  }

  noteTtl(ttl: number): void {
    if (ttl > 0) this.shortestTtl = Math.min(this.shortestTtl, ttl);
  }

  /** Runs once each event has been handled: for what Flink puts off by a moment. */
  afterEachEvent(action: () => void): void {
    this.#afterEvent.unshift(action);
  }

  endEvent(): void {
    for (const action of this.#afterEvent) action();
  }

  wait(duration: number): void {
    const end = this.now + duration;
    for (let next = this.#nextTime(); next <= end; next = this.#nextTime()) {
      this.#moveTo(Math.max(next, this.now));
      for (const schedule of this.#schedules) schedule.fireUntil(this.now);
      this.endEvent();
    }
    this.#moveTo(end);
  }

  #nextTime(): number {
    return this.#schedules.reduce((time, { nextTime }) => Math.min(time, nextTime), Number.POSITIVE_INFINITY);
  }

  #moveTo(time: number): void {
    this.beforeMove?.(time);
    this.now = time;
    for (const expire of this.#expiries) expire();
  }
}
