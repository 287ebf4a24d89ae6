// A student grades one exercise again and again, mostly on the same inputs. What DuckDB said of them is kept between
// runs, so that a later run need not even start it.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { readCached, writeCached } from '../course/cache.ts';
import { sha256 } from '../course/decode.ts';

/** Of one batch model. Past this, what was used longest ago goes. */
const KEPT_BYTES = 2_000_000;

interface Shelf {
  readonly replies: Map<string, Buffer>;
  isSaved: boolean;
}

let store: { readonly folder: string; readonly basis: string; readonly shelves: Map<string, Shelf> } | undefined;

/** Turns keeping on for this process, and gives the function that saves. A new build or install starts afresh. */
export function keepRepliesIn(folder: string): () => void {
  const { ino, size, ctimeMs } = statSync(new URL(import.meta.url));
  const [basis, shelves] = [`${process.version} ${ino} ${size} ${ctimeMs}`, new Map<string, Shelf>()];
  store = { folder, basis, shelves };
  return () => {
    for (const [file, shelf] of shelves) {
      if (!shelf.isSaved) writeCached(file, basis, serialize(latest(shelf.replies)));
      shelf.isSaved = true;
    }
  };
}

export function hasReplies(sql: string): boolean {
  return (shelfFor(sql)?.replies.size ?? 0) > 0;
}

/** `question` holds all that the reply depends on besides the SQL. A failure is not kept. */
export async function keptReply<T>(sql: string, question: readonly unknown[], ask: () => Promise<T>): Promise<T> {
  const shelf = shelfFor(sql);
  if (!shelf) return ask();
  const key = sha256(JSON.stringify(question, spelledOut));
  const known = shelf.replies.get(key);
  const reply: T = known ? deserialize(known) : await ask();
  shelf.replies.delete(key);
  shelf.replies.set(key, known ?? serialize(reply));
  shelf.isSaved &&= known !== undefined;
  return reply;
}

function shelfFor(sql: string): Shelf | undefined {
  if (!store) return undefined;
  const file = join(store.folder, sha256(sql));
  if (!store.shelves.has(file)) {
    const kept = readCached(file, store.basis);
    store.shelves.set(file, { replies: new Map(kept && deserialize(kept)), isSaved: true });
  }
  return store.shelves.get(file);
}

function latest(replies: ReadonlyMap<string, Buffer>): [string, Buffer][] {
  let room = KEPT_BYTES;
  const fits = ([, { length }]: [string, Buffer]): boolean => {
    if (length > room) return false;
    room -= length;
    return true;
  };
  return [...replies].reverse().filter(fits).reverse();
}

/** For the numbers that JSON lacks. V8's own bytes will not do as a key: they vary with how it holds a value. */
function spelledOut(_: string, value: unknown): unknown {
  if (Object.is(value, -0)) return { number: '-0' };
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))
    ? { number: `${value}` }
    : value;
}
