import { table, toText } from '../report/text/layout.ts';
import type { Checkout } from './checkout.ts';

export interface Settings {
  readonly quick: boolean;
  readonly hasFlink: boolean;
  /** A folder that is removed afterwards. */
  readonly scratch: string;
  readonly ours: Checkout;
  /** Another version, to compare with. */
  readonly baseline: Checkout | undefined;
  /** The size of the class that shares no verdicts. */
  readonly unshared: number;
}

/** One line of the benchmark's table. */
export interface Figure {
  readonly work: string;
  readonly ours: string;
  readonly baseline?: string;
  readonly flink?: string;
  readonly ratio?: string;
  /** Absent where the figure stands alone, or what it is compared with was skipped. */
  readonly goal?: { readonly text: string; readonly met: boolean };
}

/** What a run took. */
interface Cost {
  readonly seconds: number;
  readonly megabytes: number | undefined;
}

/** Ten times the input may cost this many times as much: the rest is noise. */
const TENFOLD_AT_MOST = 12;

/** Our time beside a rival's, with the goal of being so many times faster. */
export function race(
  work: string,
  ours: number,
  rival: 'flink' | 'baseline',
  theirs: number | undefined,
  times: number,
): Figure {
  if (theirs === undefined) return { work, ours: duration(ours), [rival]: 'skipped' };
  const goal = { text: `${times}x or more`, met: theirs / ours >= times };
  return { work, ours: duration(ours), [rival]: duration(theirs), ratio: factor(theirs / ours), goal };
}

export function timed(work: string, seconds: number, limit?: number): Figure {
  const goal = limit === undefined ? undefined : { text: `under ${duration(limit)}`, met: seconds < limit };
  return { work, ours: duration(seconds), goal };
}

/** How time and memory grow with ten times the input. */
export function tenfold(sizes: string, small: Cost, large: Cost): Figure[] {
  const growth = (work: string, from: number, to: number, show: (value: number) => string): Figure => ({
    work,
    ours: `${show(from)} to ${show(to)}`,
    ratio: factor(to / from),
    goal: { text: `about 10x: ${TENFOLD_AT_MOST}x at most`, met: to / from <= TENFOLD_AT_MOST },
  });
  const time = growth(`  ${sizes}`, small.seconds, large.seconds, duration);
  if (small.megabytes === undefined || large.megabytes === undefined) return [time];
  return [time, growth('    peak memory', small.megabytes, large.megabytes, size)];
}

export function memory(megabytes: number | undefined, limit?: number, baseline?: number): Figure {
  const work = '  peak memory';
  if (megabytes === undefined) return { work, ours: 'not measured' };
  const goal = limit === undefined ? undefined : { text: `under ${size(limit)}`, met: megabytes < limit };
  return { work, ours: size(megabytes), baseline: baseline === undefined ? undefined : size(baseline), goal };
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${threeDigits(seconds * 1000)} ms` : `${threeDigits(seconds)} s`;
}

export function amount(count: number): string {
  return count.toLocaleString('en-US');
}

export function tableOf(figures: readonly Figure[]): string {
  return toText(table(cellsOf(figures)));
}

/** The heading comes first. */
export function cellsOf(figures: readonly Figure[]): string[][] {
  const rows = figures.map(({ work, ours, baseline = '', flink = '', ratio = '', goal }) => {
    const verdict = goal ? [goal.text, goal.met ? 'met' : 'MISSED'] : ['', ''];
    return [work, ours, baseline, flink, ratio, ...verdict];
  });
  return [['work', 'rowkind', 'baseline', 'Flink', 'ratio', 'goal', ''], ...rows];
}

function size(megabytes: number): string {
  return `${Math.round(megabytes)} MB`;
}

function factor(ratio: number): string {
  return `${threeDigits(ratio)}x`;
}

function threeDigits(value: number): number {
  return Number(value.toPrecision(3));
}
