/** The fix for a name that is none of the known ones. */
export function suggest(name: string, known: readonly string[]): string {
  const simple = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  const distances = known.map((other) => (name.length > 100 ? name.length : distance(simple(name), simple(other))));
  const least = Math.min(...distances);
  if (least <= Math.min(2, name.length / 3)) return `Did you mean \`${known[distances.indexOf(least)]}\`?`;
  return `Use one of: ${known.join(', ')}.`;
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
