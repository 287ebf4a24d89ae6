import { type FlatValue, type Row, type Value, valueKey } from '../../../model/values.ts';
import { checkTextLength } from '../failures.ts';
import type { Accumulator, Reader } from './accumulator.ts';

interface Link {
  readonly value: Value;
  previous: Link | undefined;
  next: Link | undefined;
  /** The next link with the same value. */
  nextAlike: Link | undefined;
}

/** Values in order of arrival, without NULLs unless told. A retraction removes the oldest that is equal. */
abstract class Sequence implements Accumulator {
  readonly #read: Reader;
  readonly #keepsNulls: boolean;
  readonly #alike = new Map<FlatValue, { oldest: Link; newest: Link }>();
  protected first: Link | undefined;
  protected last: Link | undefined;
  size = 0;

  constructor(read: Reader, keepsNulls: boolean = false) {
    this.#read = read;
    this.#keepsNulls = keepsNulls;
  }

  abstract value(): Value;

  add(row: Row): void {
    this.#append(this.#read(row));
  }

  retract(row: Row): void {
    const key = valueKey(this.#read(row));
    const alike = this.#alike.get(key);
    if (!alike) return;
    const { previous, next, nextAlike } = alike.oldest;
    if (nextAlike) alike.oldest = nextAlike;
    else this.#alike.delete(key);
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.last = previous;
    this.size--;
  }

  merge(other: this): void {
    for (let link = other.first; link; link = link.next) this.#append(link.value);
  }

  #append(value: Value): void {
    if (value === null && !this.#keepsNulls) return;
    const link: Link = { value, previous: this.last, next: undefined, nextAlike: undefined };
    if (this.last) this.last.next = link;
    else this.first = link;
    this.last = link;
    const alike = this.#alike.get(valueKey(value));
    if (alike) {
      alike.newest.nextAlike = link;
      alike.newest = link;
    } else {
      this.#alike.set(valueKey(value), { oldest: link, newest: link });
    }
    this.size++;
  }
}

export class RetractableFirst extends Sequence {
  value(): Value {
    return this.first?.value ?? null;
  }
}

export class RetractableLast extends Sequence {
  value(): Value {
    return this.last?.value ?? null;
  }
}

/** ARRAY_AGG and JSON_ARRAYAGG. */
export class Gathered extends Sequence {
  readonly #finish: (values: Row) => Value;

  constructor(read: Reader, keepsNulls: boolean, finish: (values: Row) => Value) {
    super(read, keepsNulls);
    this.#finish = finish;
  }

  value(): Value {
    const values: Value[] = [];
    for (let link = this.first; link; link = link.next) values.push(link.value);
    return this.#finish(values);
  }
}

export class RetractableList extends Sequence {
  readonly #separator: string;

  constructor(read: Reader, separator: string) {
    super(read);
    this.#separator = separator;
  }

  value(): Value {
    if (!this.first) return null;
    let text = String(this.first.value);
    for (let link = this.first.next; link; link = link.next) text = joined(text, this.#separator, link.value);
    return text;
  }
}

/** LISTAGG over rows that are never retracted. */
export class List implements Accumulator {
  readonly #read: Reader;
  readonly #separator: string;
  #text: string | null = null;
  size = 0;

  constructor(read: Reader, separator: string) {
    this.#read = read;
    this.#separator = separator;
  }

  add(row: Row): void {
    this.#append(this.#read(row), 1);
  }

  retract(): void {
    throw new Error('This accumulator was not created to retract');
  }

  merge(other: this): void {
    this.#append(other.#text, other.size);
  }

  value(): Value {
    return this.#text;
  }

  #append(value: Value, count: number): void {
    if (value === null) return;
    this.#text = this.#text === null ? String(value) : joined(this.#text, this.#separator, value);
    this.size += count;
  }
}

function joined(text: string, separator: string, value: Value): string {
  const tail = separator + value;
  checkTextLength(text.length + tail.length, 'LISTAGG');
  return text + tail;
}
