// Tells a plateau from a slope, in the sizes of state that a steady stream gives.
import { at } from '../model/arrays.ts';
import type { StateSample } from '../model/trace.ts';
import { allOf } from '../model/words.ts';
import type { Finding } from './finding.ts';

/** The state after each round. */
export type Rounds = readonly StateSample[];

type Trend = 'plateau' | 'slope' | 'unclear';

const CHARTED_SAMPLES = 8;
const NAMED_STATES = 3;
const WATCHED_STATES = 50;

export function total({ sizes }: StateSample): number {
  return Object.values(sizes).reduce((sum, size) => sum + size, 0);
}

/** Each state is also looked at alone, or one that is cleared now and then could hide a slow leak in another. */
export function trendOf(rounds: Rounds): Trend {
  const names = Object.keys(rounds.at(-1)?.sizes ?? {}).slice(0, WATCHED_STATES);
  const trends = [rounds.map(total), ...names.map((name) => rounds.map(({ sizes }) => sizes[name] ?? 0))].map(trendIn);
  return trends.includes('slope') ? 'slope' : trends.includes('unclear') ? 'unclear' : 'plateau';
}

/**
 * The quarters of the run hold the same events, and the first fills the state. On a slope each quarter sets a record,
 * and all of the last lies above all of the second. On a plateau the last sets none, for its high or its low point.
 */
function trendIn(sizes: readonly number[]): Trend {
  const length = sizes.length >> 2;
  const [second, third, last] = [3, 2, 1].map((back) => sizes.slice(-back * length).slice(0, length));
  if (!second?.length || !third || !last) return 'unclear';
  const [low, high] = [(all: number[]) => Math.min(...all), (all: number[]) => Math.max(...all)];
  if (high(second) < Math.min(high(third), low(last)) && high(third) < high(last)) return 'slope';
  return [low, high].every((end) => end(last) <= Math.max(end(second), end(third))) ? 'plateau' : 'unclear';
}

/** `words` follow "a stream", where it is not the usual one. */
export function growthFinding(rounds: Rounds, words: string, frozen: boolean): Finding {
  const [early, late] = [at(rounds, (rounds.length >> 2) - 1), at(rounds, rounds.length - 1)];
  const clock = frozen ? ' Processing time stands still in this check, so a TTL frees nothing.' : '';
  const every = Math.ceil(rounds.length / CHARTED_SAMPLES);
  return {
    code: 'state-grows',
    message:
      `State grows with the length of ${words ? `a stream ${words}` : 'the stream'}: ${total(early)} entries after ` +
      `${early.afterEvent} events, and ${total(late)} after ${late.afterEvent}. What grows: ${growers(early, late)}.${clock}`,
    growth: rounds
      .filter((_, index) => (rounds.length - 1 - index) % every === 0)
      .map((sample) => ({ events: sample.afterEvent, size: total(sample) })),
  };
}

function growers(early: StateSample, late: StateSample): string {
  const before = new Map(Object.entries(early.sizes));
  const grown = Object.entries(late.sizes)
    .map(([name, to]) => ({ name, from: before.get(name) ?? 0, to }))
    .filter(({ from, to }) => to > from)
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  const named = grown.slice(0, NAMED_STATES).map(({ name, from, to }) => `${name} (from ${from} to ${to})`);
  return allOf(grown.length > NAMED_STATES ? [...named, `${grown.length - NAMED_STATES} more`] : named);
}
