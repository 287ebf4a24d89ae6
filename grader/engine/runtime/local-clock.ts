import { DAY, HOUR, MINUTE } from '../../model/time.ts';
import type { Zone } from '../../sql/expressions/values/time-zones.ts';
import { zoneNamed } from '../../sql/expressions/values/time-zones.ts';

/** The clock on which a window's bounds lie. An instant is milliseconds since 1970 in UTC. */
export interface LocalClock {
  /** What it shows at an instant. */
  timeAt(instant: number): number;
  /** The instant of a time: the first of two, and an hour on where the clocks skip it. */
  instantOf(time: number): number;
  /** The latest time that has passed for good. It stands still during an hour that will come again. */
  passedAt(instant: number): number;
}

const same = (time: number): number => time;

const UTC: LocalClock = { timeAt: same, instantOf: same, passedAt: same };

/** Clocks change on a quarter of an hour, and asking for an offset is slow. */
const QUARTER = 15 * MINUTE;

const clocks = new Map<string, LocalClock>();

export function localClock(name: string | undefined): LocalClock {
  if (name === undefined) return UTC;
  const clock = clocks.get(name) ?? clockOf(zoneNamed(name));
  clocks.set(name, clock);
  return clock;
}

function clockOf(zone: Zone): LocalClock {
  const offsets = new Map<number, number>();
  const offsetAt = (instant: number): number => {
    if (!Number.isFinite(instant)) return 0;
    const quarter = Math.floor(instant / QUARTER);
    const offset = offsets.get(quarter) ?? zone(instant);
    offsets.set(quarter, offset);
    return offset;
  };
  return {
    timeAt: (instant) => instant + offsetAt(instant),
    instantOf: (time) => {
      const [before, after] = [offsetAt(time - DAY), offsetAt(time + DAY)];
      return time - (offsetAt(time - before) !== before && offsetAt(time - after) === after ? after : before);
    },
    passedAt: (instant) => {
      const time = instant + offsetAt(instant);
      return offsetAt(instant + HOUR) < offsetAt(instant) ? Math.floor(time / HOUR) * HOUR - 1 : time;
    },
  };
}

/** The first instant at which a time has passed. */
export function dueAt(time: number, { passedAt, instantOf }: LocalClock): number {
  const instant = instantOf(time);
  if (passedAt(instant) < time) return instant + HOUR;
  // A time that is skipped has passed once the clocks go forward.
  return passedAt(instant) > time ? Math.floor(instant / HOUR) * HOUR : instant;
}
