import { distance } from 'fastest-levenshtein';

/** The known name that a misspelt one most likely stands for. Letter case and separators don't count. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (name.length > 100) return undefined;
  const slips = known.map((other) => slipsBetween(simple(name), simple(other)));
  const least = Math.min(...slips);
  return least <= Math.min(2, name.length / 3) ? known[slips.indexOf(least)] : undefined;
}

function simple(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

/** Two letters that changed places, as in `jsno`, are two edits but one slip. */
function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join('') === [...b].sort().join('') ? 1 : edits;
}
