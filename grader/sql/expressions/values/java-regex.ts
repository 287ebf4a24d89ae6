import { unsupported } from '../../../model/errors.ts';
import { quoted } from '../failures.ts';

const SPACE = String.raw`\t-\r `;
const LINE_ENDS = String.raw`\n\r\x85\u2028\u2029`;
const END = String.raw`(?=(?:\r\n|[${LINE_ENDS}])?(?![^]))`;
const INSIDE_CRLF = String.raw`(?<=\r)\n`;
const LINE_START = `(?<![^${LINE_ENDS}])(?=[^])(?!${INSIDE_CRLF})`;
const LINE_END = `(?![^${LINE_ENDS}]|${INSIDE_CRLF})`;

/** Java's named classes, which are ASCII only, as the inside of a class. */
const NAMED_CLASSES: Record<string, string> = {
  Lower: 'a-z',
  Upper: 'A-Z',
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  XDigit: '0-9a-fA-F',
  Punct: '!-/:-@\\[-`{-~',
  Space: SPACE,
  Blank: String.raw` \t`,
  ASCII: String.raw`\x00-\x7f`,
};

const WORD = String.raw`[\p{L}\p{Nd}_]`;
const ESCAPES_OUTSIDE_CLASS: Record<string, string> = {
  s: `[${SPACE}]`,
  S: `[^${SPACE}]`,
  h: String.raw`[\t\u180e\p{Zs}]`,
  A: '(?<![^])',
  z: '(?![^])',
  Z: END,
  b: `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
  B: `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
};

const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.|\(\?(?:<[a-zA-Z]\w*>|<[=!]|.)|\{\d+(?:,\d*)?\}|./gsu;
const QUANTIFIER = /^([*+?]|\{\d.*)$/;

/** Text that matches itself, inside a class or outside. */
export function escapeRegex(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** A pattern in Java's syntax, with the global flag. Undefined where Java refuses it too. */
export function javaRegex(pattern: string): RegExp | undefined {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = translate(pattern.slice(prefix.length).match(TOKEN) ?? [], flags);
  // Java ignores the case of ASCII letters alone.
  if (source === undefined || (flags.includes('i') && /[^\0-~]/.test(pattern))) {
    throw unsupported(`the regular expression ${quoted(pattern)}`);
  }
  try {
    return new RegExp(source, flags.includes('i') ? 'giu' : 'gu');
  } catch {
    return undefined;
  }
}

/** Undefined for what JavaScript lacks or does differently: possessive quantifiers, atomic groups, nested classes. */
function translate(tokens: readonly string[], flags: string): string | undefined {
  let source = '';
  let classStart = -1;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1] ?? '';
    let piece: string | undefined;
    if (classStart < 0) {
      if (token === '+' && QUANTIFIER.test(previous)) return undefined;
      if (token === '[') classStart = tokens[index + 1] === '^' ? index + 2 : index + 1;
      piece = outsideClass(token, flags);
    } else if (token === ']' && index > classStart) {
      [piece, classStart] = [token, -1];
    } else if (token === '-' && (/^\\[dwspDWSP]/.test(previous) || /^\\[dwspDWSP]/.test(tokens[index + 1] ?? ''))) {
      piece = '\\-';
    } else if (token !== '[' && !(token === '&' && previous === '&')) {
      piece = insideClass(token);
    }
    if (piece === undefined) return undefined;
    source += piece;
  }
  return source;
}

function outsideClass(token: string, flags: string): string | undefined {
  if (token === '.') return flags.includes('s') ? '[^]' : `[^${LINE_ENDS}]`;
  if (token === '$') return flags.includes('m') ? LINE_END : END;
  if (token === '^' && flags.includes('m')) return LINE_START;
  if (token === ']' || token === '}') return `\\${token}`;
  if (token.startsWith('(?')) return /^\(\?[:=!<]/.test(token) ? token : undefined;
  if (!token.startsWith('\\') || /^\\[1-9]$/.test(token)) return token;
  const named = NAMED_CLASSES[token.slice(3, -1)];
  if (named && /^\\p/i.test(token)) return `[${token[1] === 'P' ? '^' : ''}${named}]`;
  return ESCAPES_OUTSIDE_CLASS[token.slice(1)] ?? escaped(token);
}

function insideClass(token: string): string | undefined {
  if (token === '\\s') return SPACE;
  if (token.startsWith('\\')) return (token.startsWith('\\p') && NAMED_CLASSES[token.slice(3, -1)]) || escaped(token);
  return token === ']' ? '\\]' : token;
}

/** An escape that means the same inside a class and outside. */
function escaped(token: string): string | undefined {
  if (token.startsWith('\\Q')) return escapeRegex(token.slice(2).replace(/\\E$/, ''));
  if (/^\\([dDwWStnrf]|[ux].+|[pP]\{[LMNPSZ][a-z]?\}|)$/.test(token)) return token;
  return /^\\[a-zA-Z\d]/.test(token) ? undefined : escapeRegex(token.slice(1));
}
