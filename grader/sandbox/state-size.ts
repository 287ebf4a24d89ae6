/** A long text counts as a value for each of these, so that data packed into one string is still seen to grow. */
const CHARACTERS_PER_VALUE = 32;

/** A string, and the colon after it if it names a property; or any other scalar; or an empty container. */
const TOKEN = /"[^"]*":?|[^\s"[\]{},]+|\[\]|\{\}/g;

/** How many values an encoded one holds: a row of three columns is 3, and an array of ten such rows is 30. */
export function sizeOf(text: string): number {
  let size = 0;
  const unescaped = text.replace(/\\./g, '_');
  for (const [token] of unescaped.matchAll(TOKEN)) size += (token.endsWith(':') ? 0 : 1) + extraSize(token);
  return size;
}

/** What a name or a key adds: nothing, unless it is long enough to hide data in. */
export function extraSize(text: string): number {
  return Math.floor(text.length / CHARACTERS_PER_VALUE);
}
