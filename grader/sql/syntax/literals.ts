import { InvalidSubmission } from '../../model/errors.ts';
import type { Expression } from './ast.ts';
import { type Token, unquoted } from './tokens.ts';

const C_ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** A string or binary literal. SQL lets one continue on the next line. */
export function stringLiteral(first: Token, rest: readonly Token[], escapeCharacter: string = '\\'): Expression {
  const { place } = first;
  const sameLine = rest.find((token, i) => token.place.line === (rest[i - 1] ?? first).place.line);
  if (sameLine) {
    const message =
      "Two strings follow each other. Put a comma or || between them; a quote inside a string is written ''.";
    throw new InvalidSubmission('adjacent-strings', message, sameLine.place);
  }
  const text = [first, ...rest].map(unquoted).join('');
  const prefix = first.text.slice(0, first.text.indexOf("'")).toUpperCase();
  if (prefix === 'X') {
    if (/^(?:[\da-f]{2})*$/i.test(text)) return { kind: 'literal', type: 'binary', text, place };
    throw new InvalidSubmission('bad-literal', "A binary literal holds pairs of hex digits, as in x'7f00'.", place);
  }
  if (prefix === '') return { kind: 'literal', type: 'string', text, place };
  const decoded = prefix === 'E' ? cEscaped(text) : prefix === 'U&' ? unicodeEscaped(text, escapeCharacter) : undefined;
  if (decoded === undefined) return { kind: 'unsupported', feature: `this form of ${prefix}'…' string`, place };
  return { kind: 'literal', type: 'string', text: decoded, place };
}

function cEscaped(text: string): string | undefined {
  if (/\\[\dxuU]/.test(text)) return undefined;
  return text.replace(/\\(.)/gs, (_, character: string) => C_ESCAPES[character] ?? character);
}

function unicodeEscaped(text: string, escapeCharacter: string): string | undefined {
  const [head = '', ...pieces] = text.split(escapeCharacter);
  if (!pieces.every((piece) => /^[\da-f]{4}/i.test(piece))) return undefined;
  return (
    head + pieces.map((piece) => String.fromCharCode(Number.parseInt(piece.slice(0, 4), 16)) + piece.slice(4)).join('')
  );
}
