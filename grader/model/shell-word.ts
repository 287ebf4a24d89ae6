/** One word of a command that a person will copy. Double quotes where they will do, since every shell takes those. */
export function shellWord(word: string): string {
  if (/^[\w./,:@+-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}
