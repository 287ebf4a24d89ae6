// Copies values into QuickJS by laying them out in its memory, just as its own constructors would. That spares it the
// search for each property's name, which is most of what making an object costs.
import { type Data, Fields, isList, TAG, type Tagged } from '../data.ts';
import { isWide, writeCharacters } from './blank-object.ts';
import {
  ALLOCATION_BYTES,
  DOUBLE_BIAS,
  KEPT_SHAPES,
  LINK,
  OBJECT,
  RUNTIME,
  SHAPE,
  STRING,
  TAGS,
  VALUE_BYTES,
} from './layout.ts';

/** What only QuickJS can do. Each function throws where it fails. A value is given by its address, and is the writer's. */
export interface Maker {
  readonly allocate: (bytes: number) => number;
  /** Frees the room of a value, and not what it refers to. */
  readonly release: (address: number) => void;
  blankObject(names: readonly string[]): number;
  /** Has the guest make a Map, a Date or the like. It takes both values over. */
  revive(kind: number, parts: number): number;
  lookForGarbage(): void;
}

const TAGGED_NAMES = [TAG, 'of'];

/** Tables, kinds and keys come again and again, so this many short strings are made only once. */
const KEPT_STRINGS = { count: 256, length: 24 };

/** QuickJS looks for garbage only as it makes an object itself, so it gets to make one in this many. */
const OBJECTS_BETWEEN_LOOKS = 1000;

const NAN_HIGH_WORD = 0x7ff80000;
const double = new DataView(new ArrayBuffer(8));

export class Writer {
  /** What all writes so far have copied. */
  values = 0;
  characters = 0;

  readonly #bytes: Uint8Array;
  readonly #words: Int32Array;
  readonly #runtime: number;
  readonly #maker: Maker;
  readonly #objectFlags: number;
  readonly #arrayFlags: number;
  readonly #arrayShape: number;
  readonly #shapes = new Map<readonly string[], number>();
  readonly #strings = new Map<string, number>();
  #objects = 0;

  /** `object` and `array` are empty ones that QuickJS made, and that are never freed. */
  constructor(buffer: ArrayBuffer, runtime: number, maker: Maker, samples: { object: number; array: number }) {
    [this.#bytes, this.#words] = [new Uint8Array(buffer), new Int32Array(buffer)];
    [this.#runtime, this.#maker] = [runtime, maker];
    this.#objectFlags = this.#word(this.#word(samples.object) + OBJECT.flags);
    this.#arrayFlags = this.#word(this.#word(samples.array) + OBJECT.flags);
    this.#arrayShape = this.#word(this.#word(samples.array) + OBJECT.shape);
  }

  /** For when the memory has been overwritten. */
  forget(): void {
    this.#shapes.clear();
    this.#strings.clear();
    this.#objects = 0;
  }

  /** Writes the value at an address. If it throws, a part of the value is there, and can be freed like any other. */
  write(data: Data, to: number): void {
    this.#set(to, 0, TAGS.undefined);
    this.#value(data, to, false);
    if (this.#objects < OBJECTS_BETWEEN_LOOKS) return;
    this.#objects = 0;
    this.#maker.lookForGarbage();
  }

  /** `flattened` is for the inside of a whole value from guest/codec.ts, whose tags the guest undoes by itself. */
  #value(data: Data, to: number, flattened: boolean): void {
    this.values++;
    if (typeof data === 'number') this.#number(data, to);
    else if (typeof data === 'string') this.#set(to, this.#string(data), TAGS.string);
    else if (typeof data === 'boolean') this.#set(to, Number(data), TAGS.bool);
    else if (data === null || data === undefined) this.#set(to, 0, data === null ? TAGS.null : TAGS.undefined);
    else if (data instanceof Fields) this.#fields(data.names, data.values, to, flattened);
    else if (isList(data)) this.#array(data, to, flattened);
    else if (flattened) this.#fields(TAGGED_NAMES, [data.kind, data.parts], to, true);
    else this.#tagged(data, to);
  }

  #number(value: number, to: number): void {
    if ((value | 0) === value && (value !== 0 || 1 / value > 0)) this.#set(to, value, TAGS.int);
    // A NaN's other bit patterns are those of the other types.
    else if (Number.isNaN(value)) this.#set(to, 0, NAN_HIGH_WORD - DOUBLE_BIAS);
    else {
      double.setFloat64(0, value);
      this.#set(to, double.getInt32(4), double.getInt32(0) - DOUBLE_BIAS);
    }
  }

  #string(text: string): number {
    this.characters += text.length;
    const short = text.length <= KEPT_STRINGS.length;
    const kept = short ? this.#strings.get(text) : undefined;
    if (kept !== undefined) return this.#refer(kept);

    const wide = isWide(text);
    const string = this.#allocate(STRING.characters + (wide ? 2 * text.length : text.length + 1));
    this.#set(string, 1, text.length | (wide ? 1 << 31 : 0));
    this.#set(string + STRING.hash, 0, 0);
    const end = writeCharacters(text, wide, this.#bytes, string + STRING.characters);
    if (!wide) this.#bytes[end] = 0;
    if (short && this.#strings.size < KEPT_STRINGS.count) this.#strings.set(text, this.#refer(string));
    return string;
  }

  #array(items: readonly Data[], to: number, flattened: boolean): void {
    const first = items.length === 0 ? 0 : this.#allocate(items.length * VALUE_BYTES);
    const array = this.#object(this.#arrayShape, this.#arrayFlags, to);
    // Its one property is `length`.
    this.#set(this.#word(array + OBJECT.properties), items.length, TAGS.int);
    this.#set(array + OBJECT.room, items.length, first);
    this.#words[(array + OBJECT.count) >> 2] = items.length;
    this.#fill(items, first, flattened);
  }

  #fields(names: readonly string[], values: readonly Data[], to: number, flattened: boolean): void {
    const shape = this.#shapes.get(names);
    const object = shape === undefined ? this.#firstObject(names, to) : this.#object(shape, this.#objectFlags, to);
    const distinct = this.#word(this.#word(object + OBJECT.shape) + SHAPE.count) === names.length;
    // The keys of a MAP may read the same as text. As in a literal, the last one's value stands in the first's place.
    const parts = distinct ? values : [...new Map(names.map((name, index) => [name, values[index]])).values()];
    this.#fill(parts, this.#word(object + OBJECT.properties), flattened);
  }

  /** QuickJS finds the shape for these names. */
  #firstObject(names: readonly string[], to: number): number {
    this.#move(this.#maker.blankObject(names), to);
    const object = this.#word(to);
    const shape = this.#word(object + OBJECT.shape);
    const wanted = names.length <= KEPT_SHAPES.names && this.#shapes.size < KEPT_SHAPES.count;
    if (wanted && this.#bytes[shape + SHAPE.shared]) this.#shapes.set(names, this.#refer(shape));
    return object;
  }

  #fill(parts: readonly Data[], first: number, flattened: boolean): void {
    // The garbage collector may visit them before all are written.
    for (let index = 0; index < parts.length; index++) this.#set(first + index * VALUE_BYTES, 0, TAGS.undefined);
    for (let index = 0; index < parts.length; index++)
      this.#value(parts[index], first + index * VALUE_BYTES, flattened);
  }

  /** The caller writes its properties next. */
  #object(shape: number, flags: number, to: number): number {
    const properties = this.#allocate(this.#word(shape + SHAPE.room) * VALUE_BYTES);
    const object = this.#allocate(OBJECT.bytes);
    this.#set(object, 1, flags);
    this.#set(object + OBJECT.weakReferences, 0, this.#refer(shape));
    this.#set(object + OBJECT.properties, properties, 0);
    this.#set(object + OBJECT.room, 0, 0);
    this.#set(object + OBJECT.count, 0, 0);

    const link = object + OBJECT.link;
    const head = this.#runtime + RUNTIME.objects;
    const last = this.#word(head + LINK.previous);
    this.#set(link, last, head);
    this.#words[(last + LINK.next) >> 2] = link;
    this.#words[(head + LINK.previous) >> 2] = link;
    this.#objects++;
    this.#set(to, object, TAGS.object);
    return object;
  }

  #tagged({ kind, parts }: Tagged, to: number): void {
    // The parts stand in its place until it is made.
    this.#array(parts, to, kind === 'value');
    const [name, list] = [this.#maker.allocate(VALUE_BYTES), this.#maker.allocate(VALUE_BYTES)];
    this.#set(name, this.#string(kind), TAGS.string);
    this.#set(list, this.#word(to), TAGS.object);
    this.#set(to, 0, TAGS.undefined);
    this.#move(this.#maker.revive(name, list), to);
  }

  /** QuickJS will free it, and so must have it in its books. */
  #allocate(bytes: number): number {
    const address = this.#maker.allocate(bytes);
    this.#add(this.#runtime + RUNTIME.allocations, 1);
    this.#add(this.#runtime + RUNTIME.allocated, ALLOCATION_BYTES);
    return address;
  }

  #refer(address: number): number {
    this.#add(address, 1);
    return address;
  }

  #move(from: number, to: number): void {
    this.#set(to, this.#word(from), this.#word(from + 4));
    this.#maker.release(from);
  }

  #add(address: number, amount: number): void {
    this.#words[address >> 2] = this.#word(address) + amount;
  }

  /** Two words in a row. */
  #set(address: number, first: number, second: number): void {
    this.#words[address >> 2] = first;
    this.#words[(address >> 2) + 1] = second;
  }

  #word(address: number): number {
    return this.#words[address >> 2] as number;
  }
}
