import { table, toText } from '../report/text/layout.ts';

export interface Settings {
  readonly quick: boolean;
  readonly hasFlink: boolean;
  /** A folder that is removed afterwards. */
  readonly scratch: string;
}

/** One line of the benchmark's table. */
export interface Figure {
  readonly work: string;
  readonly ours: string;
  readonly flink?: string;
  readonly ratio?: string;
  /** Absent where the figure stands alone, or what it is compared with was skipped. */
  readonly goal?: { readonly text: string; readonly met: boolean };
}

/** Our time beside Flink's, with the goal of being so many times faster. */
export function race(work: string, ours: number, flink: number | undefined, times: number): Figure {
  if (flink === undefined) return { work, ours: duration(ours), flink: 'skipped' };
  const goal = { text: `${times}x or more`, met: flink / ours >= times };
  return { work, ours: duration(ours), flink: duration(flink), ratio: factor(flink / ours), goal };
}

/** How the time grows with ten times the input. */
export function tenfold(work: string, small: number, large: number): Figure {
  const goal = { text: 'about 10x: 12x at most', met: large / small <= 12 };
  return { work, ours: `${duration(small)} to ${duration(large)}`, ratio: factor(large / small), goal };
}

export function memory(megabytes: number | undefined, limit?: number): Figure {
  const work = '  peak memory';
  if (megabytes === undefined) return { work, ours: 'not measured' };
  const ours = `${Math.round(megabytes)} MB`;
  return { work, ours, ...(limit !== undefined && { goal: { text: `under ${limit} MB`, met: megabytes < limit } }) };
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${threeDigits(seconds * 1000)} ms` : `${threeDigits(seconds)} s`;
}

export function amount(count: number): string {
  return count.toLocaleString('en-US');
}

export function tableOf(figures: readonly Figure[]): string {
  const rows = figures.map(({ work, ours, flink = '', ratio = '', goal }) => {
    const verdict = goal ? [goal.text, goal.met ? 'met' : 'MISSED'] : ['', ''];
    return [work, ours, flink, ratio, ...verdict];
  });
  return toText(table([['work', 'rowkind', 'Flink', 'ratio', 'goal', ''], ...rows]));
}

function factor(ratio: number): string {
  return `${threeDigits(ratio)}x`;
}

function threeDigits(value: number): number {
  return Number(value.toPrecision(3));
}
