import { type Data, Fields, isList, type Scalar, Tagged } from './data.ts';

/** A long text counts as a value for each of these, so that data packed into one string is still seen to grow. */
const CHARACTERS_PER_VALUE = 32;

const BYTES_PER_VALUE = 8;

/** What the state check counts: a row of three columns is 3, and an array of ten such rows is 30. */
export function sizeOf(data: Data): number {
  if (typeof data !== 'object' || data === null) return 1 + extraSize(data);
  let size = 0;
  for (const part of partsOf(data)) size += sizeOf(part);
  if (data instanceof Fields) for (const name of data.names) size += extraSize(name);
  return Math.max(size, 1);
}

/** What a name or a key adds: nothing, unless it is long enough to hide data in. */
export function extraSize(name: Scalar): number {
  return typeof name === 'string' ? Math.floor(name.length / CHARACTERS_PER_VALUE) : 0;
}

/** What the memory limits count. */
export function bytesOf(data: Data): number {
  let bytes = BYTES_PER_VALUE;
  if (typeof data !== 'object' || data === null) return typeof data === 'string' ? bytes + data.length : bytes;
  for (const part of partsOf(data)) bytes += bytesOf(part);
  if (data instanceof Fields) for (const name of data.names) bytes += name.length;
  return bytes;
}

function partsOf(data: readonly Data[] | Fields | Tagged): readonly Data[] {
  return isList(data) ? data : data instanceof Tagged ? data.parts : data.values;
}
