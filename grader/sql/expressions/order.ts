import type { Value } from '../../model/values.ts';

/** Flink's order of two values of one type, neither of them NULL. NaN is greater than every other number. */
export function compareValues(a: Value, b: Value): number {
  if (typeof a === 'string') return compareText(a, b as string);
  if ((a as number) < (b as number)) return -1;
  if ((a as number) > (b as number)) return 1;
  return a === b ? 0 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** By code point, as Flink's UTF-8 bytes sort. JavaScript's own order puts an emoji before U+E000. */
function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) < (b.codePointAt(i) ?? 0) ? -1 : 1;
  }
  return a.length < b.length ? -1 : 1;
}
