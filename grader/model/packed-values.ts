import type { Value } from './values.ts';

/** Some values in little memory. It gives the one at an index. */
export type Packed<T> = (index: number) => T;

/** A boxed number takes 24 bytes. Whole numbers that lie close together, such as ids, counts and times, take 1 to 4. */
export function packNumbers(numbers: readonly number[]): Packed<number> {
  let [low, high, whole] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, true];
  for (const number of numbers) {
    if (number < low) low = number;
    if (number > high) high = number;
    whole &&= Number.isSafeInteger(number) && !Object.is(number, -0);
  }
  const range = high - low;
  if (!whole || range >= 2 ** 32) return readerOf(new Float64Array(numbers));
  const offsets = new (range < 2 ** 8 ? Uint8Array : range < 2 ** 16 ? Uint16Array : Uint32Array)(numbers.length);
  for (let index = 0; index < numbers.length; index++) offsets[index] = (numbers[index] as number) - low;
  return (index) => low + (offsets[index] as number);
}

/** One column of some rows. Only numbers and bigints get smaller. */
export function packValues(values: readonly Value[]): Packed<Value> {
  if (values.every((value) => typeof value === 'number')) return packNumbers(values);
  if (!values.every((value) => typeof value === 'bigint')) return readerOf(values);
  const numbers = values.map(Number);
  if (!numbers.every(Number.isSafeInteger)) return readerOf(values);
  const packed = packNumbers(numbers);
  return (index) => BigInt(packed(index));
}

function readerOf<T>(items: ArrayLike<T>): Packed<T> {
  return (index) => items[index] as T;
}
