import type { Row, Value } from './values.ts';

/** Some values in little memory. It gives the one at an index. */
export type Packed<T> = (index: number) => T;

const LARGEST = BigInt(Number.MAX_SAFE_INTEGER);
const bigint = new BigInt64Array(1);
const halves = new Int32Array(bigint.buffer);

/** A boxed number takes 24 bytes. Whole numbers that lie close together, such as ids, counts and times, take 1 to 4. */
export function packNumbers(numbers: Float64Array): Packed<number> {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  let whole = true;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index] as number;
    if (number < low) low = number;
    if (number > high) high = number;
    whole &&= Math.floor(number) === number && (number !== 0 || 1 / number > 0);
  }
  const range = high - low;
  if (!(whole && range < 2 ** 32)) return readerOf(numbers);
  const offsets = new (range < 2 ** 8 ? Uint8Array : range < 2 ** 16 ? Uint16Array : Uint32Array)(numbers.length);
  for (let index = 0; index < numbers.length; index++) offsets[index] = (numbers[index] as number) - low;
  return (index) => low + (offsets[index] as number);
}

/** One column of some rows. Only numbers and bigints get smaller. */
export function packColumn(rows: readonly Row[], column: number): Packed<Value> {
  const type = typeof rows[0]?.[column];
  const numbers = type === 'number' || type === 'bigint' ? numbersOf(rows, column, type) : undefined;
  if (!numbers) return readerOf(columnOf(rows, column));
  const packed = packNumbers(numbers);
  return type === 'number' ? packed : (index) => BigInt(packed(index));
}

/** Nothing where a value is of another type, or is a bigint that no number holds. */
function numbersOf(rows: readonly Row[], column: number, type: 'number' | 'bigint'): Float64Array | undefined {
  const numbers = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const value = rows[index]?.[column];
    if (typeof value === 'number' && type === 'number') numbers[index] = value;
    else if (typeof value === 'bigint' && type === 'bigint' && value > -LARGEST && value < LARGEST) {
      // Several times as fast as Number(value).
      bigint[0] = value;
      numbers[index] = (halves[1] as number) * 2 ** 32 + ((halves[0] as number) >>> 0);
    } else return undefined;
  }
  return numbers;
}

/** It stands apart because a closure over the rows would keep them alive. */
function columnOf(rows: readonly Row[], column: number): Value[] {
  return rows.map((row) => row[column] ?? null);
}

function readerOf<T>(items: ArrayLike<T>): Packed<T> {
  return (index) => items[index] as T;
}
