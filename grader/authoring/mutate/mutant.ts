import type { Edit } from '../../sql/syntax/query-text.ts';

export interface Mutant {
  /** As a rubric's `equivalent` lists it. The second of one name ends in ` (2)`. */
  readonly name: string;
  readonly line: number;
  readonly text: string;
}

/** In order of their place in the text. Of two edits that give the same text, the first is kept. */
export function applyEach(text: string, edits: readonly Edit[]): Mutant[] {
  const counts = new Map<string, number>();
  const seen = new Set([text]);
  return edits
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ name, start, end, replacement }) => {
      const mutated = text.slice(0, start) + replacement + text.slice(end);
      if (seen.has(mutated)) return [];
      seen.add(mutated);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      const line = text.slice(0, start).split('\n').length;
      return { name: count === 1 ? name : `${name} (${count})`, line, text: mutated };
    });
}
