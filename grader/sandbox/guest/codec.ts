import type { Tagged } from '../protocol.ts';

/** `structuredClone` in two halves, with text between them: JSON, in which anything else is a `Tagged` object. */
export interface Codec {
  encode(value: unknown): string;
  /** The same text for any two equal values, however they were built. */
  encodeKey(value: unknown): string;
  /** A plain JSON object, with each of the row's own properties encoded as a key. */
  encodeRow(row: object): string;
  decode(text: string): unknown;
  /** Reads a JSON array of values that were encoded one by one. */
  decodeEach(text: string): unknown[];
}

type Bag = Record<string, unknown>;

/** Runs inside QuickJS. It takes the built-ins that it needs at once, so that patching them later changes nothing. */
export function createCodec(): Codec {
  const { parse, stringify } = JSON;
  const { keys, getPrototypeOf, defineProperty, hasOwn, prototype: plain } = Object;
  const { isArray } = Array;
  const { isView } = ArrayBuffer;
  const { apply } = Reflect;
  const { sort } = Array.prototype;
  const { includes, slice } = String.prototype;
  const { toString: classOf } = Object.prototype;
  const { getTime } = Date.prototype;
  const { get: mapGet, set: mapSet, forEach: mapForEach } = Map.prototype;
  const { add: setAdd, forEach: setForEach } = Set.prototype;
  const builtIn = { Map, Set, Date, RegExp, BigInt, Number, Object, Error, TypeError, Uint8Array };
  const globals = globalThis as unknown as Record<string, new (...args: unknown[]) => object>;

  /** The objects met so far, numbered in that order, so that shared ones and cycles come back as they were. */
  type Seen = { numbers: Map<object, number>; count: number } | undefined;

  const tag = (kind: string, json: string): string => `{"$$":"${kind}","of":${json}}`;

  function write(value: unknown, seen: Seen): string {
    switch (typeof value) {
      case 'string':
        return stringify(value);
      case 'number':
        if (value === 0) return seen && 1 / value < 0 ? '-0' : '0';
        return value - value === 0 ? `${value}` : tag('number', `"${value}"`);
      case 'boolean':
        return `${value}`;
      case 'bigint':
        return tag('bigint', `"${value}"`);
      case 'undefined':
        return tag('undefined', '0');
      case 'object':
        return value === null ? 'null' : writeObject(value, seen);
      default:
        return refuse(typeof value);
    }
  }

  function writeObject(value: object, seen: Seen): string {
    if (seen) {
      const number = apply(mapGet, seen.numbers, [value]);
      if (number !== undefined) return tag('seen', `${number}`);
      apply(mapSet, seen.numbers, [value, seen.count++]);
      if (isFlat(value)) return stringify(value);
    }
    if (isArray(value)) {
      const names = keys(value);
      const dense =
        names.length === value.length && (names.length === 0 || names[names.length - 1] === `${names.length - 1}`);
      return dense ? writeItems(value, seen) : tag('Array', `[${value.length},${writeFields(value, seen)}]`);
    }
    const kind = getPrototypeOf(value) === plain ? 'Object' : apply(slice, apply(classOf, value, []), [8, -1]);
    if (kind === 'Object') return hasOwn(value, '$$') ? tag(kind, writeFields(value, seen)) : writeFields(value, seen);
    return tag(isView(value) ? 'View' : kind, writeItems(partsOf(value, kind), seen));
  }

  function partsOf(value: object, kind: string): ArrayLike<unknown> {
    const parts: unknown[] = [];
    const push = (part: unknown): void => {
      parts[parts.length] = part;
    };
    const { source, flags, name, message, buffer, byteOffset, byteLength, length } = value as Bag;
    if (isView(value)) return [kind, buffer, byteOffset, length ?? byteLength];
    switch (kind) {
      case 'Map':
        apply(mapForEach, value, [
          (item: unknown, key: unknown) => {
            push(key);
            push(item);
          },
        ]);
        return parts;
      case 'Set':
        apply(setForEach, value, [push]);
        return parts;
      case 'Date':
        return [apply(getTime, value, [])];
      case 'RegExp':
        return [source, flags];
      case 'Error':
        return [`${name}`, `${message}`];
      case 'ArrayBuffer':
        return new builtIn.Uint8Array(value as ArrayBuffer);
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
        return [value.valueOf()];
      default:
        return refuse(kind);
    }
  }

  function writeItems(items: ArrayLike<unknown>, seen: Seen): string {
    let text = '';
    for (let i = 0; i < items.length; i++) text += (i ? ',' : '') + write(items[i], seen);
    return `[${text}]`;
  }

  function writeFields(
    value: object,
    seen: Seen,
    names: string[] = seen ? keys(value) : apply(sort, keys(value), []),
  ): string {
    let text = '';
    for (let i = 0; i < names.length; i++) {
      text += `${i ? ',' : ''}${stringify(names[i])}:${write((value as Bag)[names[i] as string], seen)}`;
    }
    return `{${text}}`;
  }

  /** Whether it is a row of scalars that JSON keeps as they are. Most state is, and `stringify` is much quicker. */
  function isFlat(value: unknown): boolean {
    if (typeof value !== 'object' || value === null || getPrototypeOf(value) !== plain) return false;
    for (const name in value) {
      const field = (value as Bag)[name];
      const type = typeof field;
      if (type === 'number') {
        if (field === 0 ? 1 / field < 0 : (field as number) * 0 !== 0) return false;
      } else if (type !== 'string' && type !== 'boolean' && field !== null) return false;
    }
    return !('$$' in value || 'toJSON' in value);
  }

  function refuse(kind: string): never {
    throw new builtIn.TypeError(`a ${kind} cannot be copied into state, a key or a row: keep plain data there`);
  }

  /** Undoes the tags in parsed JSON, meeting the objects in the order in which `write` did. */
  function revive(json: unknown, seen: object[]): unknown {
    if (typeof json !== 'object' || json === null) return json;
    if (!hasOwn(json, '$$')) return fill(json, json, seen);
    const { $$: kind, of } = json as Tagged;
    const parts = of as never[];
    if (kind === 'undefined') return undefined;
    if (kind === 'number') return builtIn.Number(of);
    if (kind === 'bigint') return builtIn.BigInt(of as string);
    if (kind === 'seen') return seen[of as number];
    if (kind === 'Object') return fill({}, parts, seen);
    if (kind === 'Array') return fill(defineProperty([], 'length', { value: parts[0] }), parts[1] as never, seen);

    // A Map or a Set can hold itself, so it must exist before its parts do.
    const number = seen.length;
    const result = kind === 'Map' ? new builtIn.Map() : new builtIn.Set();
    seen[number] = result;
    for (let i = 0; i < parts.length; i++) parts[i] = revive(parts[i], seen) as never;
    if (kind === 'Map') for (let i = 0; i < parts.length; i += 2) apply(mapSet, result, [parts[i], parts[i + 1]]);
    else if (kind === 'Set') for (let i = 0; i < parts.length; i++) apply(setAdd, result, [parts[i]]);
    else seen[number] = build(kind, parts);
    return seen[number];
  }

  function fill(target: object, json: object, seen: object[]): object {
    seen[seen.length] = target;
    const names = keys(json);
    for (let i = 0; i < names.length; i++) {
      const name = names[i] as string;
      const value = revive((json as Bag)[name], seen);
      // Assigning to a new `__proto__` would set the prototype.
      if (target === json) (target as Bag)[name] = value;
      else defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
    }
    return target;
  }

  function build(kind: string, parts: never[]): object {
    const { 0: first, 1: second } = parts as [never, never];
    if (kind === 'Date') return new builtIn.Date(first);
    if (kind === 'RegExp') return new builtIn.RegExp(first, second);
    if (kind === 'ArrayBuffer') return new builtIn.Uint8Array(parts).buffer;
    if (kind === 'Error') return new (globals[first] ?? builtIn.Error)(second);
    if (kind === 'View') return new (globals[first] as never as typeof DataView)(second, parts[2], parts[3]);
    return builtIn.Object(first);
  }

  const tagged = (text: string): boolean => apply(includes, text, ['{"$$":']);

  return {
    encode: (value) => (isFlat(value) ? stringify(value) : write(value, { numbers: new builtIn.Map(), count: 0 })),
    encodeKey: (value) => write(value, undefined),
    encodeRow: (row) => (isFlat(row) ? stringify(row) : writeFields(row, undefined, keys(row))),
    decode: (text) => (tagged(text) ? revive(parse(text), []) : parse(text)),
    decodeEach(text) {
      const values: unknown[] = parse(text);
      if (tagged(text)) for (let i = 0; i < values.length; i++) values[i] = revive(values[i], []);
      return values;
    },
  };
}
