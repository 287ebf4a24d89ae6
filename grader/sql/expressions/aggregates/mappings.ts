import type { DataType } from '../../../model/types.ts';
import { type Entry, type FlatValue, type Row, type Value, valueKey } from '../../../model/values.ts';
import { checkTextLength, limited, quoted, runtimeError } from '../failures.ts';
import { memberName } from '../functions/json-output.ts';
import { inHashOrder } from '../values/java-hash.ts';
import { writeJson } from '../values/json.ts';
import type { Accumulator, Reader } from './accumulator.ts';

/** COLLECT: how often each value that is not NULL occurs. */
export class Multiset implements Accumulator {
  readonly #read: Reader;
  readonly #type: DataType;
  readonly #counts = new Map<FlatValue, readonly [Value, number]>();

  constructor(read: Reader, type: DataType) {
    this.#read = read;
    this.#type = type;
  }

  get size(): number {
    return this.#counts.size;
  }

  add(row: Row): void {
    this.#change(this.#read(row), 1);
  }

  retract(row: Row): void {
    this.#change(this.#read(row), -1);
  }

  merge(other: this): void {
    for (const [value, count] of other.#counts.values()) this.#change(value, count);
  }

  value(): Value {
    const entries: Entry[] = [...this.#counts.values()];
    return limited(inHashOrder({ entries }, this.#type), 'COLLECT');
  }

  #change(value: Value, by: number): void {
    if (value === null) return;
    const key = valueKey(value);
    const count = (this.#counts.get(key)?.[1] ?? 0) + by;
    if (count === 0) this.#counts.delete(key);
    else this.#counts.set(key, [value, count]);
  }
}

/** JSON_OBJECTAGG. Each value comes as JSON text. */
export class JsonMembers implements Accumulator {
  readonly #readKey: Reader;
  readonly #readValue: Reader;
  readonly #keepsNulls: boolean;
  readonly #members = new Map<string, Value>();

  constructor(readKey: Reader, readValue: Reader, keepsNulls: boolean) {
    this.#readKey = readKey;
    this.#readValue = readValue;
    this.#keepsNulls = keepsNulls;
  }

  get size(): number {
    return this.#members.size;
  }

  add(row: Row): void {
    this.#put(memberName(this.#readKey(row)), this.#readValue(row));
  }

  retract(row: Row): void {
    this.#members.delete(memberName(this.#readKey(row)));
  }

  merge(other: this): void {
    for (const [name, value] of other.#members) this.#put(name, value);
  }

  value(): Value {
    const names = [...this.#members.keys()].sort();
    const text = `{${names.map((name) => `${writeJson(name)}:${this.#members.get(name)}`).join()}}`;
    checkTextLength(text.length, 'JSON_OBJECTAGG');
    return text;
  }

  #put(name: string, value: Value): void {
    if (this.#members.has(name)) {
      throw runtimeError(
        `JSON_OBJECTAGG is given the key ${quoted(name)} twice`,
        'Group by the key first, so that each has one row.',
      );
    }
    if (value !== null || this.#keepsNulls) this.#members.set(name, value);
  }
}
