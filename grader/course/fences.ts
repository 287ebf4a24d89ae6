const FENCE = /^(```+|~~~+) ?[\w+-]*( [\w-]+=\S+| \{[^{}]*\})*$/;

/** In a chat, the fences around a whole text need no lines of their own. */
const GLUED = /^(\s*)(```(?:(?:sql|ts|typescript)\b)?)([^`](?:(?!```)[\s\S])*)```\s*$/i;

const COMMENT = /^(--|\/\/|#)/;

const STATEMENT = /^(SELECT|WITH|CREATE|INSERT|SET|import|export|const|version:)\s|;$/;

/** Blanks Markdown's code fences, and the prose around them. Every line keeps its number. */
export function withoutFences(text: string, { indented }: { indented: boolean }): string {
  if (!text.includes('```') && !text.includes('~~~')) return text;
  const isFence = (line: string): boolean => FENCE.test(indented ? line.trim() : line.trimEnd());
  const lines = text.split('\n');
  const [, margin, opener, code] = (indented && lines.filter(isFence).length < 2 && GLUED.exec(text)) || [];
  if (opener) return margin + ' '.repeat(opener.length) + code;
  const first = lines.findIndex(isFence);
  const above = lines.slice(0, first).join('\n');
  const inComment = above.lastIndexOf('/*') > above.lastIndexOf('*/');
  if (first < 0 || inComment) return text;

  let inside = false;
  const fenced = lines.map((line) => {
    if (isFence(line)) inside = !inside;
    else if (inside) return line;
    return '';
  });
  const outside = lines.filter((line, index) => line !== fenced[index]).map((line) => line.trim());
  // Where code stands outside the fences, or none inside, prose cannot be told from it.
  const onlyFences =
    outside.some((line) => STATEMENT.test(line) && !COMMENT.test(line)) || fenced.join('').trim() === '';
  return (onlyFences ? lines.map((line) => (isFence(line) ? '' : line)) : fenced).join('\n');
}
