// Copies values out of QuickJS by reading its memory, which is many times quicker than any code inside it could.
import { total } from '../../model/arrays.ts';
import { memoryLimit, stackLimit } from '../allowances.ts';
import { type Data, Fields, isList, TAG, Tagged } from '../data.ts';
import { MEMORY_BYTES, VALUE_DEPTH } from '../limits.ts';
import type { Copying } from '../protocol.ts';
import {
  BIGINT,
  CLASSES,
  DOUBLE_BIAS,
  FAST_ARRAY,
  KEPT_SHAPES,
  LINK,
  MAP,
  OBJECT,
  PROPERTY,
  RECORD,
  ROPE,
  RUNTIME,
  SHAPE,
  STRING,
  STRING_ATOM,
  TAGS,
  VALUE_BYTES,
} from './layout.ts';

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
  readonly #shapes = new Map<number, { names: readonly string[]; characters: number }>();
  readonly #seen = new Set<number>();
  /** From this depth on, meeting an object twice matters. Above it, a cycle shows on its second time round. */
  #sharedFrom = 0;
  #flattened = false;
  #objects = 0;

  constructor(buffer: ArrayBuffer, runtime: number) {
    [this.#bytes, this.#words, this.#runtime] = [Buffer.from(buffer), new Int32Array(buffer), runtime];
  }

  /** For when the memory has been overwritten. */
  forget(): void {
    this.#shapes.clear();
  }

  /** `flattened` is for what guest/codec.ts has written. Runs no code of the operator's. */
  read(value: number, copying: Copying | 'flattened'): Read<Data> {
    this.values = 0;
    this.#objects = 0;
    this.characters = 0;
    this.#flattened = copying === 'flattened';
    this.#sharedFrom = copying === 'value' ? 1 : copying === 'each' ? 2 : Number.POSITIVE_INFINITY;
    if (this.#seen.size > 0) this.#seen.clear();
    return this.#value(value, 0);
  }

  isException(value: number): boolean {
    return this.#word(value + 4) === TAGS.exception;
  }

  isObject(value: number): boolean {
    return this.#word(value + 4) === TAGS.object;
  }

  #value(value: number, depth: number): Read<Data> {
    // One long string or array can be held a million times over.
    if (++this.values * VALUE_BYTES + this.#objects * OBJECT.bytes + this.characters > MEMORY_BYTES)
      throw memoryLimit();
    const payload = this.#word(value);
    const tag = this.#word(value + 4);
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
    this.#objects++;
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
    for (let link = this.#word(head + LINK.next); link !== head; link = this.#word(link + LINK.next)) {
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
    return dense ? this.#values(this.#word(array + OBJECT.items), count, depth) : NOT_PLAIN;
  }

  #values(first: number, count: number, depth: number): Read<Data[]> {
    const items = new Array<Data>(count);
    for (let index = 0; index < count; index++) {
      const item = this.#value(first + index * VALUE_BYTES, depth + 1);
      if (item === NOT_PLAIN) return item;
      items[index] = item;
    }
    return items;
  }

  #fields(object: number, depth: number): Read<Fields | Tagged> {
    const shape = this.#word(object + OBJECT.shape);
    const first = this.#word(object + OBJECT.properties);
    const known = this.#shapes.get(shape);
    if (!known) return this.#fieldsByName(shape, first, depth);
    this.characters += known.characters;
    const values = this.#values(first, known.names.length, depth);
    return values === NOT_PLAIN ? values : new Fields(known.names, values);
  }

  #fieldsByName(shape: number, first: number, depth: number): Read<Fields | Tagged> {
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
    if (!names.includes(TAG)) this.#keep(shape, names);
    if (names[0] !== TAG) return new Fields(names, values);
    const [kind, parts] = values;
    return typeof kind === 'string' && isList(parts) ? new Tagged(kind, parts) : NOT_PLAIN;
  }

  #keep(shape: number, names: readonly string[]): void {
    if (names.length > KEPT_SHAPES.names || this.#shapes.size === KEPT_SHAPES.count) return;
    if (!this.#bytes[shape + SHAPE.shared] || names.length < this.#word(shape + SHAPE.count)) return;
    this.#words[shape >> 2] = this.#word(shape) + 1;
    this.#shapes.set(shape, { names, characters: total(names, ({ length }) => length) });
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
    const start = string + STRING.characters;
    const length = header & 0x7fffffff;
    this.characters += length;
    if (header < 0) return this.#bytes.toString('utf16le', start, start + 2 * length);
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
