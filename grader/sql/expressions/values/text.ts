const SURROGATE = /[\ud800-\udfff]/;

/** Text that can be measured and sliced by code point, as most of Flink's functions count. */
function characters(text: string): string | string[] {
  return SURROGATE.test(text) ? [...text] : text;
}

export function lengthOf(text: string): number {
  return characters(text).length;
}

/** `String.slice` by code point. */
export function sliceText(text: string, start: number, end?: number): string {
  const part = characters(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

/** Where `part` first occurs at or after position `from`. Positions count code points from 1, and 0 is nowhere. */
export function positionOf(part: string, text: string, from: number = 1): number {
  if (part === '') return 1;
  const index = text.indexOf(part, sliceText(text, 0, Math.max(0, from - 1)).length);
  return index < 0 ? 0 : lengthOf(text.slice(0, index)) + 1;
}

export function reverseText(text: string): string {
  return [...text].reverse().join('');
}

/** Removes any of the characters in `unwanted`. The side is LEADING, TRAILING or BOTH. */
export function trimText(side: string, unwanted: string, text: string): string {
  const all = characters(text);
  let [start, end] = [0, all.length];
  while (side !== 'TRAILING' && start < end && unwanted.includes(all[start] ?? '')) start++;
  while (side !== 'LEADING' && start < end && unwanted.includes(all[end - 1] ?? '')) end--;
  return sliceText(text, start, end);
}

export function toBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function fromBytes(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}
