import { type DataType, isText } from '../../../model/types.ts';
import type { Mapping, Value } from '../../../model/values.ts';

/** Flink's MurmurHash3, which takes each byte behind the last whole word as a word of its own. */
export function murmur(bytes: Buffer): number {
  let hash = 42;
  for (let offset = 0; offset < bytes.length; ) {
    const whole = offset < bytes.length - (bytes.length % 4);
    const word = whole ? bytes.readInt32LE(offset) : bytes.readInt8(offset);
    hash ^= Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotate(hash, 13), 5) + 0xe6546b64) | 0;
    offset += whole ? 4 : 1;
  }
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/**
 * The order of a Java HashMap that was given these entries one by one. It shows in a CAST to text, in MAP_KEYS and in
 * UNNEST. Keys other than texts and whole numbers stay as they came.
 */
export function inHashOrder(mapping: Mapping, keyType: DataType): Mapping {
  return inBuckets(mapping, 16, (key) => hashOf(key, keyType));
}

/** The same, where the keys are Java's own strings and not Flink's, and the map was made for an expected size. */
export function inStringHashOrder(mapping: Mapping, expected: number): Mapping {
  return inBuckets(mapping, 2 ** Math.ceil(Math.log2(expected || 1)), (key) => stringHash(String(key)));
}

export function stringHash(text: string): number {
  return text.split('').reduce((hash, char) => (31 * hash + char.charCodeAt(0)) | 0, 0);
}

export function longHash(value: bigint): number {
  return Number(BigInt.asIntN(32, value ^ (value >> 32n)));
}

function inBuckets({ entries }: Mapping, buckets: number, hashOfKey: (key: Value) => number): Mapping {
  let capacity = buckets;
  while (entries.length > capacity * 0.75) capacity *= 2;
  const placed = entries.map((entry) => {
    const hash = hashOfKey(entry[0]);
    return { entry, bucket: (hash ^ (hash >>> 16)) & (capacity - 1) };
  });
  return { entries: placed.sort((a, b) => a.bucket - b.bucket).map(({ entry }) => entry) };
}

function hashOf(key: Value, type: DataType): number {
  if (typeof key === 'string') return isText(type) ? murmur(Buffer.from(key)) : 0;
  if (typeof key === 'bigint') return type.kind === 'BIGINT' ? longHash(key) : 0;
  return typeof key === 'number' && /INT$|^DATE$/.test(type.kind) ? key : 0;
}
