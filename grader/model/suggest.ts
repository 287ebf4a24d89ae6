import { nearest } from './nearest.ts';

/** The fix for a name that is none of the known ones. */
export function suggest(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  if (meant !== undefined) return `Did you mean \`${meant}\`?`;
  return known.length > 0 ? `Use one of: ${known.join(', ')}.` : '';
}
