// Clones are named `<assignment>-<login>`, and both parts may hold hyphens. So one prefix is chosen for the whole class.
import { indexBy } from '../../model/arrays.ts';
import type { Directory } from '../people/directory.ts';

/**
 * The prefix of these clones' names. `lists` are the roster and the gradebook, where there are any, and `hints` are
 * names that the assignment may have.
 */
export function clonePrefix(names: readonly string[], lists: readonly Directory[], hints: readonly string[]): string {
  const isKnown = (login: string): boolean =>
    lists.some((list) => list.withLogin(login).length + list.inGroup(login).length > 0);
  // One clone alone does not show whether `sql-jo-ann` is ann's or jo-ann's.
  const isPlain = (prefix: string): boolean => /^[^-]+-$|\d-$/.test(prefix) || hints.includes(prefix.slice(0, -1));
  const shared = [...indexBy(names, prefixesOf)]
    .filter(([prefix, sharers]) => (names.length > 1 ? sharers.length > names.length / 2 : isPlain(prefix)))
    .map(([prefix, sharers]) => ({ prefix, sharers }));

  const [best] = [{ prefix: '', sharers: names }, ...shared]
    .map(({ prefix, sharers }) => ({
      prefix,
      known: sharers.filter((name) => isKnown(name.slice(prefix.length))).length,
    }))
    .sort((a, b) => b.known - a.known || a.prefix.length - b.prefix.length);
  if (best?.known) return best.prefix;
  const ofAll = shared.filter(({ sharers }) => names.length > 1 && sharers.length === names.length);
  return ofAll.at(-1)?.prefix ?? '';
}

function prefixesOf(name: string): string[] {
  return [...name.matchAll(/-(?=.)/g)].map(({ index }) => name.slice(0, index + 1));
}
