// The offsets of QuickJS's C structs in this build, which package.json pins. reader.test.ts holds them to it.

/** A value is a word of payload and a word of tag. A double has both words, with `DOUBLE_BIAS` taken off the tag's. */
export const VALUE_BYTES = 8;
export const TAGS = {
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
} as const;
export const DOUBLE_BIAS: number = 0x7ff80000 - TAGS.first + 1;

/** `objects` is the head of the garbage collector's list. */
export const RUNTIME = { allocations: 16, allocated: 20, atoms: 56, objects: 80 } as const;

/** What the runtime adds to `allocated` for each allocation, whatever its size. */
export const ALLOCATION_BYTES = 8;

/** A link of a circular list. */
export const LINK = { previous: 0, next: 4 } as const;

// A string, an object and a shape each start with the number of references to them.
export const STRING = { length: 4, hash: 8, nextInBucket: 12, characters: 16 } as const;
export const OBJECT = {
  flags: 4,
  link: 8,
  weakReferences: 16,
  shape: 20,
  properties: 24,
  map: 32,
  time: 32,
  room: 32,
  items: 36,
  count: 40,
  bytes: 48,
} as const;

/** The names of an object's properties. Objects that got the same names in the same order share one. */
export const SHAPE = { shared: 16, room: 28, count: 32, properties: 48 } as const;

export const BIGINT = { length: 4, words: 8 } as const;
export const ROPE = { left: 16, right: 24 } as const;
export const MAP = { records: 4 } as const;
/** From a record's link. */
export const RECORD = { deleted: -4, key: 16, value: 24 } as const;

export const CLASSES = { object: 1, array: 2, date: 10, map: 35, set: 36 } as const;
export const FAST_ARRAY: number = 1 << 11;
export const PROPERTY: Readonly<Record<'enumerable' | 'notAValue', number>> = {
  enumerable: 1 << 28,
  notAValue: 3 << 30,
};
export const STRING_ATOM = 1;

/**
 * The host keeps a reference to this many shapes, of at most this many names, so that it can know them by their address.
 * QuickJS neither frees nor changes a shared shape while another reference to it is held.
 */
export const KEPT_SHAPES = { count: 256, names: 32 } as const;
