import { type Data, Fields, type Scalar, Tagged } from './data.ts';

/** A long text counts as a value for each of these, so that data packed into one string is still seen to grow. */
const CHARACTERS_PER_VALUE = 32;

const BYTES_PER_VALUE = 8;

export interface Weight {
  /** What the state check counts: a row of three columns is 3, and an array of ten such rows is 30. */
  size: number;
  /** What the memory limits count. */
  bytes: number;
}

export function addWeight(data: Data, weight: Weight): void {
  if (typeof data !== 'object' || data === null) {
    weight.size += 1 + extraSize(data);
    weight.bytes += scalarBytes(data);
    return;
  }
  const before = weight.size;
  weight.bytes += BYTES_PER_VALUE;
  const parts = data instanceof Fields ? data.values : data instanceof Tagged ? data.parts : data;
  for (let index = 0; index < parts.length; index++) {
    addWeight(parts[index], weight);
    const name = data instanceof Fields ? (data.names[index] as string) : '';
    weight.size += extraSize(name);
    weight.bytes += name.length;
  }
  if (weight.size === before) weight.size++;
}

/** What a name or a key adds to the size: nothing, unless it is long enough to hide data in. */
export function extraSize(name: Scalar): number {
  return typeof name === 'string' ? Math.floor(name.length / CHARACTERS_PER_VALUE) : 0;
}

export function scalarBytes(value: Scalar): number {
  return BYTES_PER_VALUE + (typeof value === 'string' ? value.length : 0);
}

export function bytesOf(data: Data): number {
  const weight = { size: 0, bytes: 0 };
  addWeight(data, weight);
  return weight.bytes;
}
