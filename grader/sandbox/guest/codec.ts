// `structuredClone` in two halves, with a tree of plain data between them. The host copies most values by itself, and
// calls these only for what it cannot, such as a typed array, a getter or a cycle.
import { TAG } from '../data.ts';
import type { Copying } from '../protocol.ts';

const { keys, getPrototypeOf, defineProperty, hasOwn, prototype: plain } = Object;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { apply } = Reflect;
const { slice } = String.prototype;
const { toString: classOf } = Object.prototype;
const { getTime } = Date.prototype;
const { forEach: mapForEach } = Map.prototype;
const { forEach: setForEach } = Set.prototype;
const { call } = Function.prototype;
const mapGet: (map: object, key: unknown) => unknown = call.bind(Map.prototype.get);
const mapSet: (map: object, key: unknown, value: unknown) => void = call.bind(Map.prototype.set);
const setAdd: (set: object, value: unknown) => void = call.bind(Set.prototype.add);
const builtIn = { Map, Set, Date, RegExp, BigInt, Object, Error, TypeError, Uint8Array };
const globals = globalThis as unknown as Record<string, new (...args: unknown[]) => object>;

type Bag = Record<string, unknown>;

/** The objects met so far, numbered in that order, so that shared ones and cycles come back as they were. */
type Seen = { numbers: Map<object, number>; count: number } | undefined;

interface Tag {
  readonly [TAG]: string;
  readonly of: unknown[];
}

export function flatten(value: unknown, copying: Copying): unknown {
  if (copying === 'tree') return write(value, undefined);
  return copying === 'value' ? writeValue(value) : mapped(value as unknown[], writeValue);
}

/** The parts are revived already, unless the kind is a whole `value`. */
export function revive(kind: string, parts: unknown[]): unknown {
  return kind === 'value' ? read(parts[0], []) : assemble(emptyOf(kind, parts), kind, parts);
}

function tag(kind: string, parts: unknown[]): Tag {
  return { [TAG]: kind, of: parts };
}

/** The numbering starts anew in each value, so that the host can put several in one list. */
function writeValue(value: unknown): Tag {
  return tag('value', [write(value, { numbers: new builtIn.Map(), count: 0 })]);
}

function write(value: unknown, seen: Seen): unknown {
  const type = typeof value;
  if (type === 'object') return value === null ? null : writeObject(value as object, seen);
  if (type === 'bigint') return tag('bigint', [`${value}`]);
  return type === 'function' || type === 'symbol' ? refuse(type) : value;
}

function writeObject(value: object, seen: Seen): unknown {
  if (seen) {
    const number = mapGet(seen.numbers, value);
    if (number !== undefined) return tag('seen', [number]);
    mapSet(seen.numbers, value, seen.count++);
  }
  const writeItem = (item: unknown): unknown => write(item, seen);
  if (isArray(value)) {
    const names = keys(value);
    const dense =
      names.length === value.length && (names.length === 0 || names[names.length - 1] === `${names.length - 1}`);
    return dense ? mapped(value, writeItem) : tag('Array', withFields([value.length], value, seen));
  }
  const kind = getPrototypeOf(value) === plain ? 'Object' : apply(slice, apply(classOf, value, []), [8, -1]);
  if (kind !== 'Object') return tag(isView(value) ? 'View' : kind, mapped(partsOf(value, kind), writeItem));
  if (hasOwn(value, TAG)) return tag(kind, withFields([], value, seen));
  const copy = { __proto__: null } as Bag;
  const names = keys(value);
  for (let i = 0; i < names.length; i++) copy[names[i] as string] = write((value as Bag)[names[i] as string], seen);
  return copy;
}

function partsOf(value: object, kind: string): ArrayLike<unknown> {
  const parts: unknown[] = [];
  const push = (part: unknown): void => {
    parts[parts.length] = part;
  };
  const bag = value as Bag;
  if (isView(value)) return [kind, bag.buffer, bag.byteOffset, bag.length ?? bag.byteLength];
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
      return [bag.source, bag.flags];
    case 'Error':
      return [`${bag.name}`, `${bag.message}`];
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

/** Adds each name, and its value after it. */
function withFields(parts: unknown[], value: object, seen: Seen): unknown[] {
  const names = keys(value);
  for (let i = 0; i < names.length; i++) {
    parts[parts.length] = names[i];
    parts[parts.length] = write((value as Bag)[names[i] as string], seen);
  }
  return parts;
}

function mapped(items: ArrayLike<unknown>, change: (item: unknown) => unknown): unknown[] {
  const result: unknown[] = [];
  for (let i = 0; i < items.length; i++) result[i] = change(items[i]);
  return result;
}

function refuse(kind: string): never {
  throw new builtIn.TypeError(`a ${kind} cannot be copied into state, a key or a row: keep plain data there`);
}

/** Undoes the tags in place, meeting the objects in the order in which `write` did. */
function read(tree: unknown, seen: unknown[]): unknown {
  if (typeof tree !== 'object' || tree === null) return tree;
  if (hasOwn(tree, TAG)) return readTag(tree as Tag, seen);
  seen[seen.length] = tree;
  if (isArray(tree)) return readItems(tree, seen);
  const names = keys(tree);
  for (let i = 0; i < names.length; i++) {
    const field = (tree as Bag)[names[i] as string];
    if (typeof field === 'object') (tree as Bag)[names[i] as string] = read(field, seen);
  }
  return tree;
}

function readItems(items: unknown[], seen: unknown[]): unknown[] {
  for (let i = 0; i < items.length; i++) if (typeof items[i] === 'object') items[i] = read(items[i], seen);
  return items;
}

function readTag({ [TAG]: kind, of: parts }: Tag, seen: unknown[]): unknown {
  if (kind === 'bigint') return assemble(undefined, kind, parts);
  if (kind === 'seen') return seen[parts[0] as number];

  // A container can hold itself, so it must exist before its parts do.
  const number = seen.length;
  const container = emptyOf(kind, parts);
  seen[number] = container;
  seen[number] = assemble(container, kind, readItems(parts, seen));
  return seen[number];
}

function assemble(container: object | undefined, kind: string, parts: unknown[]): unknown {
  if (!container) return build(kind, parts as never[]);
  fill(container, kind, parts);
  return container;
}

function emptyOf(kind: string, parts: unknown[]): object | undefined {
  if (kind === 'Map') return new builtIn.Map();
  if (kind === 'Set') return new builtIn.Set();
  if (kind === 'Array') return defineProperty([], 'length', { value: parts[0] });
  return kind === 'Object' ? {} : undefined;
}

function fill(container: object, kind: string, parts: unknown[]): void {
  if (kind === 'Set') for (let i = 0; i < parts.length; i++) setAdd(container, parts[i]);
  else if (kind === 'Map') for (let i = 0; i < parts.length; i += 2) mapSet(container, parts[i], parts[i + 1]);
  else {
    // Assigning to a new `__proto__` would set the prototype.
    for (let i = kind === 'Array' ? 1 : 0; i < parts.length; i += 2) {
      const field = { value: parts[i + 1], writable: true, enumerable: true, configurable: true };
      defineProperty(container, parts[i] as string, field);
    }
  }
}

function build(kind: string, parts: never[]): unknown {
  const { 0: first, 1: second } = parts as [never, never];
  if (kind === 'bigint') return builtIn.BigInt(first);
  if (kind === 'Date') return new builtIn.Date(first);
  if (kind === 'RegExp') return new builtIn.RegExp(first, second);
  if (kind === 'ArrayBuffer') return new builtIn.Uint8Array(parts).buffer;
  if (kind === 'Error') return new (globals[first] ?? builtIn.Error)(second);
  if (kind === 'View') return new (globals[first] as never as typeof DataView)(second, parts[2], parts[3]);
  return builtIn.Object(first);
}
