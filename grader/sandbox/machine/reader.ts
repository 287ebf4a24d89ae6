// Copies values out of QuickJS by reading its memory, which is many times quicker than any code inside it could.
// The offsets are those of its C structs in this build, which package.json pins. reader.test.ts holds them to it.
import { memoryLimit, stackLimit } from '../allowances.ts';
import { type Data, Fields, isList, TAG, Tagged } from '../data.ts';
import { MEMORY_BYTES, VALUE_DEPTH } from '../limits.ts';
import type { Copying } from '../protocol.ts';

/** A value is a word of payload and a word of tag. A double has both words, with `DOUBLE_BIAS` taken off the tag's. */
export const VALUE_BYTES = 8;
const TAGS = {
  first: -9,
  bigint: -9,
  string: -7,
  rope: -6,
  object: -1,
  int: 0,
  bool: 1,
  null: 2,
  undefined: 3,
  exception: 6,
  shortBigint: 7,
  last: 7,
};
const DOUBLE_BIAS = 0x7ff80000 - TAGS.first + 1;

const RUNTIME = { atoms: 56 };
const STRING = { length: 4, hash: 8, characters: 16 };
const BIGINT = { length: 4, words: 8 };
const ROPE = { left: 16, right: 24 };
const OBJECT = { flags: 4, shape: 20, properties: 24, map: 32, time: 32, items: 36, count: 40 };
const MAP = { records: 4 };
/** From a record's link, which is the addresses of the one before and the next. */
const RECORD = { deleted: -4, next: 4, key: 16, value: 24 };
const SHAPE = { count: 32, properties: 48 };

const CLASSES = { object: 1, array: 2, date: 10, map: 35, set: 36 };
const FAST_ARRAY = 1 << 11;
const PROPERTY = { enumerable: 1 << 28, notAValue: 3 << 30 };
const STRING_ATOM = 1;

/** Names and keys come again and again, so short strings are remembered by their address. */
const REMEMBERED = { strings: 1024, length: 40 };

/** For a value that holds anything but scalars, dense arrays, plain objects, Maps, Sets and Dates, or one object twice. */
export const NOT_PLAIN: unique symbol = Symbol('not plain');

type Read<T> = T | typeof NOT_PLAIN;

export class Reader {
  /** What the last `read` copied. */
  values = 0;
  characters = 0;

  readonly #bytes: Buffer;
  readonly #words: Int32Array;
  readonly #runtime: number;
  readonly #double = new DataView(new ArrayBuffer(8));
  readonly #strings: string[] = new Array(REMEMBERED.strings).fill('');
  readonly #seen = new Set<number>();
  /** From this depth on, meeting an object twice matters. Above it, a cycle shows on its second time round. */
  #sharedFrom = 0;
  #flattened = false;

  constructor(buffer: ArrayBuffer, runtime: number) {
    [this.#bytes, this.#words, this.#runtime] = [Buffer.from(buffer), new Int32Array(buffer), runtime];
  }

  /** `flattened` is for what guest/codec.ts has written. Runs no code of the operator's. */
  read(value: number, copying: Copying | 'flattened'): Read<Data> {
    this.values = 0;
    this.characters = 0;
    this.#flattened = copying === 'flattened';
    this.#sharedFrom = copying === 'value' ? 1 : copying === 'each' ? 2 : Number.POSITIVE_INFINITY;
    if (this.#seen.size > 0) this.#seen.clear();
    return this.#value(value, 0);
  }

  isException(value: number): boolean {
    return this.#word(value + 4) === TAGS.exception;
  }

  #value(value: number, depth: number): Read<Data> {
    // One long string or array can be held a million times over.
    if (++this.values * VALUE_BYTES + this.characters > MEMORY_BYTES) throw memoryLimit();
    const [payload, tag] = [this.#word(value), this.#word(value + 4)];
    switch (tag) {
      case TAGS.int:
        return payload;
      case TAGS.string:
      case TAGS.rope:
        return this.#text(value);
      case TAGS.object:
        return this.#object(payload, depth);
      case TAGS.bool:
        return payload !== 0;
      case TAGS.null:
        return null;
      case TAGS.undefined:
        return undefined;
      case TAGS.shortBigint:
        return new Tagged('bigint', [`${payload}`]);
      case TAGS.bigint:
        return this.#bigint(payload);
      default:
        if (tag >= TAGS.first && tag <= TAGS.last) return NOT_PLAIN;
        this.#double.setInt32(0, tag + DOUBLE_BIAS);
        this.#double.setInt32(4, payload);
        return this.#double.getFloat64(0);
    }
  }

  #object(object: number, depth: number): Read<Data> {
    if (depth > VALUE_DEPTH) throw stackLimit();
    const references = this.#word(object);
    if (depth >= this.#sharedFrom && references > 1) {
      if (this.#seen.has(object)) return NOT_PLAIN;
      this.#seen.add(object);
    }
    const kind = this.#word(object + OBJECT.flags) >>> 16;
    if (kind === CLASSES.array) return this.#array(object, depth);
    if (kind === CLASSES.object) return this.#fields(object, depth);
    if (kind === CLASSES.date) return new Tagged('Date', [this.#value(object + OBJECT.time, depth) as number]);
    if (kind === CLASSES.map) return this.#records('Map', [RECORD.key, RECORD.value], object, depth);
    return kind === CLASSES.set ? this.#records('Set', [RECORD.key], object, depth) : NOT_PLAIN;
  }

  #records(kind: string, offsets: readonly number[], object: number, depth: number): Read<Tagged> {
    const head = this.#word(object + OBJECT.map) + MAP.records;
    const parts: Data[] = [];
    for (let link = this.#word(head + RECORD.next); link !== head; link = this.#word(link + RECORD.next)) {
      if (this.#bytes[link + RECORD.deleted]) continue;
      for (const offset of offsets) {
        const part = this.#value(link + offset, depth + 1);
        if (part === NOT_PLAIN) return part;
        parts.push(part);
      }
    }
    return new Tagged(kind, parts);
  }

  #array(array: number, depth: number): Read<Data[]> {
    const count = this.#word(array + OBJECT.count);
    // Its first property is `length`, and must be its only one.
    const dense =
      (this.#word(array + OBJECT.flags) & FAST_ARRAY) !== 0 &&
      this.#word(this.#word(array + OBJECT.shape) + SHAPE.count) === 1 &&
      this.#word(this.#word(array + OBJECT.properties)) === count;
    if (!dense) return NOT_PLAIN;
    const first = this.#word(array + OBJECT.items);
    const items: Data[] = [];
    for (let index = 0; index < count; index++) {
      const item = this.#value(first + index * VALUE_BYTES, depth + 1);
      if (item === NOT_PLAIN) return item;
      items.push(item);
    }
    return items;
  }

  #fields(object: number, depth: number): Read<Fields | Tagged> {
    const shape = this.#word(object + OBJECT.shape);
    const first = this.#word(object + OBJECT.properties);
    const [names, values]: [string[], Data[]] = [[], []];
    for (let index = 0, count = this.#word(shape + SHAPE.count); index < count; index++) {
      const property = shape + SHAPE.properties + 8 * index;
      const flags = this.#word(property);
      const name = flags & PROPERTY.enumerable ? this.#name(this.#word(property + 4)) : undefined;
      if (name === undefined) continue;
      if (flags & PROPERTY.notAValue || (name === TAG && !this.#flattened)) return NOT_PLAIN;
      const value = this.#value(first + index * VALUE_BYTES, depth + 1);
      if (value === NOT_PLAIN) return value;
      names.push(name);
      values.push(value);
    }
    if (names[0] !== TAG) return new Fields(names, values);
    const [kind, parts] = values;
    return typeof kind === 'string' && isList(parts) ? new Tagged(kind, parts) : NOT_PLAIN;
  }

  /** Nothing for a deleted property, a symbol or a private field. */
  #name(atom: number): string | undefined {
    if (atom <= 0) return atom === 0 ? undefined : `${atom & 0x7fffffff}`;
    const string = this.#word(this.#word(this.#runtime + RUNTIME.atoms) + 4 * atom);
    return this.#word(string + STRING.hash) >>> 30 === STRING_ATOM ? this.#string(string) : undefined;
  }

  /** One of 64 bits. Turning a longer one into text is slow, and for the guest to pay for. */
  #bigint(bigint: number): Read<Tagged> {
    if (this.#word(bigint + BIGINT.length) !== 2) return NOT_PLAIN;
    return new Tagged('bigint', [`${this.#bytes.readBigInt64LE(bigint + BIGINT.words)}`]);
  }

  #text(value: number): string {
    const payload = this.#word(value);
    if (this.#word(value + 4) === TAGS.string) return this.#string(payload);
    const text = this.#text(payload + ROPE.left) + this.#text(payload + ROPE.right);
    if (this.characters > MEMORY_BYTES) throw memoryLimit();
    return text;
  }

  #string(string: number): string {
    const header = this.#word(string + STRING.length);
    const [start, length, wide] = [string + STRING.characters, header & 0x7fffffff, header < 0];
    this.characters += length;
    if (wide) return this.#bytes.toString('utf16le', start, start + 2 * length);
    if (length > REMEMBERED.length) return this.#bytes.toString('latin1', start, start + length);

    const slot = (string >> 3) % REMEMBERED.strings;
    const known = this.#strings[slot] as string;
    let same = known.length === length;
    for (let index = 0; same && index < length; index++) same = known.charCodeAt(index) === this.#bytes[start + index];
    if (same) return known;
    const text = this.#bytes.toString('latin1', start, start + length);
    this.#strings[slot] = text;
    return text;
  }

  #word(address: number): number {
    return this.#words[address >> 2] as number;
  }
}
