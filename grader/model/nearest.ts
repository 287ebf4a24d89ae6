/** The known name that a misspelt one most likely stands for. Letter case and separators don't count. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const simple = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  const distances = known.map((other) => (name.length > 100 ? name.length : distance(simple(name), simple(other))));
  const least = Math.min(...distances);
  return least <= Math.min(2, name.length / 3) ? known[distances.indexOf(least)] : undefined;
}

/** Levenshtein's. */
function distance(a: string, b: string): number {
  let costs = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const above = costs;
    costs = [i + 1];
    for (let j = 0; j < b.length; j++) {
      costs.push(Math.min((above[j] ?? 0) + (a[i] === b[j] ? 0 : 1), (above[j + 1] ?? 0) + 1, (costs[j] ?? 0) + 1));
    }
  }
  return costs.at(-1) ?? 0;
}
