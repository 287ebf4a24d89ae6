// Writes values in QuickJS's own binary format, which it reads several times as fast as JSON. A message is a version,
// the names of all its properties, and then the value.
import { type Data, Fields, isList, TAG, Tagged } from '../data.ts';

const VERSION = 5;
const TAGS = { null: 1, undefined: 2, false: 3, true: 4, int: 5, double: 6, string: 7, object: 8, array: 9 };

const TAGGED_NAMES = [TAG, 'of'];

/** The most that a tag and a number take. */
const HEADER_BYTES = 16;

export class Writer {
  /** What the last `write` held. */
  values = 0;
  tagged = false;

  readonly #head = new Bytes();
  readonly #body = new Bytes();
  readonly #names = new Map<string, number>();

  /** Gives the message's length. */
  write(data: Data): number {
    this.values = 0;
    this.tagged = false;
    this.#head.length = 0;
    this.#body.length = 0;
    if (this.#names.size > 0) this.#names.clear();
    this.#value(data);
    this.#head.byte(VERSION);
    this.#head.number(this.#names.size);
    for (const name of this.#names.keys()) this.#head.string(name);
    return this.#head.length + this.#body.length;
  }

  copyTo(memory: Uint8Array, address: number): void {
    this.#head.copyTo(memory, address);
    this.#body.copyTo(memory, address + this.#head.length);
  }

  #value(data: Data): void {
    const body = this.#body;
    this.values++;
    body.makeRoom(HEADER_BYTES);
    if (typeof data === 'number') this.#number(data);
    else if (typeof data === 'string') {
      body.byte(TAGS.string);
      body.string(data);
    } else if (data instanceof Fields) this.#fields(data.names, data.values);
    else if (isList(data)) {
      body.byte(TAGS.array);
      body.number(data.length);
      for (const item of data) this.#value(item);
    } else if (data instanceof Tagged) {
      this.tagged = true;
      this.#fields(TAGGED_NAMES, [data.kind, data.parts]);
    } else body.byte(data === null ? TAGS.null : data === undefined ? TAGS.undefined : data ? TAGS.true : TAGS.false);
  }

  #number(value: number): void {
    const body = this.#body;
    const whole = Object.is(value | 0, value);
    body.byte(whole ? TAGS.int : TAGS.double);
    if (whole) body.number((value << 1) ^ (value >> 31));
    else body.double(value);
  }

  #fields(names: readonly string[], values: readonly Data[]): void {
    const body = this.#body;
    body.byte(TAGS.object);
    body.number(names.length);
    for (let index = 0; index < names.length; index++) {
      const name = names[index] as string;
      let number = this.#names.get(name);
      if (number === undefined) {
        number = this.#names.size + 1;
        this.#names.set(name, number);
      }
      body.makeRoom(HEADER_BYTES);
      body.number(2 * number);
      this.#value(values[index]);
    }
  }
}

/** Below this, a loop is quicker than a call into Node. */
const SHORT = 64;

/** A buffer that grows. Only `string` makes its own room. */
class Bytes {
  length = 0;
  #buffer = Buffer.alloc(4096);
  #view = new DataView(this.#buffer.buffer);

  makeRoom(bytes: number): void {
    if (this.length + bytes <= this.#buffer.length) return;
    const larger = Buffer.alloc(2 * (this.length + bytes));
    larger.set(this.#buffer);
    [this.#buffer, this.#view] = [larger, new DataView(larger.buffer)];
  }

  byte(value: number): void {
    this.#buffer[this.length++] = value;
  }

  /** Unsigned, and seven bits to a byte. */
  number(value: number): void {
    let rest = value >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.byte(rest | 0x80);
    this.byte(rest);
  }

  double(value: number): void {
    this.#view.setFloat64(this.length, value, true);
    this.length += 8;
  }

  string(text: string): void {
    this.makeRoom(HEADER_BYTES + 2 * text.length);
    let wide = false;
    for (let index = 0; index < text.length && !wide; index++) wide = text.charCodeAt(index) > 0xff;
    this.number(2 * text.length + Number(wide));
    if (wide || text.length > SHORT) this.length += this.#buffer.write(text, this.length, wide ? 'utf16le' : 'latin1');
    else for (let index = 0; index < text.length; index++) this.byte(text.charCodeAt(index));
  }

  copyTo(memory: Uint8Array, address: number): void {
    if (this.length > SHORT) memory.set(this.#buffer.subarray(0, this.length), address);
    else for (let index = 0; index < this.length; index++) memory[address + index] = this.#buffer[index] as number;
  }
}
