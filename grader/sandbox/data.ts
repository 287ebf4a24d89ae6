/** An operator's value, copied to the host. It is a tree, and nothing changes it. */
export type Data = Scalar | readonly Data[] | Fields | Tagged;

export type Scalar = undefined | null | boolean | number | string;

/** In a value that guest/codec.ts has flattened, `{ $$: kind, of: parts }` is a `Tagged`. */
export const TAG = '$$';

/** A plain object. */
export class Fields {
  readonly names: readonly string[];
  readonly values: readonly Data[];

  constructor(names: readonly string[], values: readonly Data[]) {
    this.names = names;
    this.values = values;
  }
}

/** Anything else, such as a Map or a Date, as guest/codec.ts takes it apart. */
export class Tagged {
  readonly kind: string;
  readonly parts: readonly Data[];

  constructor(kind: string, parts: readonly Data[]) {
    this.kind = kind;
    this.parts = parts;
  }
}

/** An object with these fields. One with a field named as a tag's must itself be tagged. */
export function objectOf(names: readonly string[], values: readonly Data[]): Data {
  if (!names.includes(TAG)) return new Fields(names, values);
  return new Tagged(
    'Object',
    names.flatMap((name, index) => [name, values[index]]),
  );
}

export function isList(data: Data): data is readonly Data[] {
  return Array.isArray(data);
}

/** A key of a stream or of a map state. */
export interface Key {
  /** The same in a JavaScript Map for any two equal keys, however they were built. */
  readonly id: Scalar;
  readonly data: Data;
}

/** Starts the id of a compound key. */
const MARK = '\0';

export function keyOf(data: Data): Key {
  const standsForItself = typeof data === 'string' ? !data.startsWith(MARK) : typeof data !== 'object' || data === null;
  return { id: standsForItself ? (data as Scalar) : MARK + textOf(data), data };
}

function textOf(data: Data): string {
  if (typeof data === 'string') return JSON.stringify(data);
  if (isList(data)) return `[${data.map(textOf)}]`;
  if (data instanceof Tagged) return data.kind + textOf(data.parts);
  if (!(data instanceof Fields)) return `${data}`;
  return `{${data.names.map((name, index) => `${textOf(name)}:${textOf(data.values[index])}`).sort()}}`;
}

/** The keys and values of a Map, or of an object, from the parts that it was taken into. */
export function pairsOf(parts: readonly Data[]): [Data, Data][] {
  return Array.from({ length: parts.length >> 1 }, (_, index) => [parts[2 * index], parts[2 * index + 1]]);
}
