const FENCE = /^(?:```+|~~~+) ?([\w+-]*)(?: [\w-]+=\S+| \{[^{}]*\})*$/;

/** In a chat, the fences around a whole text need no lines of their own. */
const GLUED = /^(\s*)(```(?:(?:sql|ts|typescript)\b)?)([^`](?:(?!```)[\s\S])*)```\s*$/i;

const COMMENT = /^(--|\/\/|#)/;

const STATEMENT = /^(SELECT|WITH|CREATE|INSERT|SET|import|export|const|version:)\s|;$/;

const CODE_TAG = /sql|^(ts|typescript|js|javascript|ya?ml)$/i;

/** Tags of what may be pasted beside an answer: the command that runs it, and what that printed. */
const ASIDE_TAG = /^(sh|bash|shell|console|powershell|text|txt|plaintext|output|log)$/i;

/** The lines between two fences. */
interface Block {
  readonly tag: string;
  readonly lines: string[];
}

/** Blanks Markdown's code fences, and the prose around them. Every line keeps its number. */
export function withoutFences(text: string, { indented }: { indented: boolean }): string {
  if (!text.includes('```') && !text.includes('~~~')) return text;
  const tagOf = (line: string): string | undefined => FENCE.exec(indented ? line.trim() : line.trimEnd())?.[1];
  const isFence = (line: string): boolean => tagOf(line) !== undefined;
  const lines = text.split('\n');
  const [, margin, opener, code] = (indented && lines.filter(isFence).length < 2 && GLUED.exec(text)) || [];
  if (opener) return margin + ' '.repeat(opener.length) + code;
  const first = lines.findIndex(isFence);
  const above = lines.slice(0, first).join('\n');
  const inComment = above.lastIndexOf('/*') > above.lastIndexOf('*/');
  if (first < 0 || inComment) return text;

  const blocks: Block[] = [];
  let open: Block | undefined;
  const blockAt = lines.map((line) => {
    const tag = tagOf(line);
    if (tag === undefined) open?.lines.push(line);
    else if (open) open = undefined;
    else {
      open = { tag, lines: [] };
      blocks.push(open);
    }
    return tag === undefined ? open : undefined;
  });
  const asides = new Set(blocks.some(({ tag }) => CODE_TAG.test(tag)) ? blocks.filter(isAside) : []);
  const fenced = lines.map((line, index) => {
    const block = blockAt[index];
    return block && !asides.has(block) ? line : '';
  });
  // Where code stands outside the fences, or none inside, prose cannot be told from it.
  const onlyFences = lines.some((line, index) => !blockAt[index] && isCode(line)) || fenced.join('').trim() === '';
  return (onlyFences ? lines.map((line) => (isFence(line) ? '' : line)) : fenced).join('\n');
}

/** A block with no tag is one only if it is plainly a command or a printed result. */
function isAside({ tag, lines }: Block): boolean {
  if (lines.some(isCode)) return false;
  return tag === '' ? /^\s*(\$ |(npx )?grade |[+-][IUD][[( ]|\+--)/.test(lines.join('\n')) : ASIDE_TAG.test(tag);
}

function isCode(line: string): boolean {
  return STATEMENT.test(line.trim()) && !COMMENT.test(line.trim());
}
