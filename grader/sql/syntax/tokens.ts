import type { Place } from '../../model/errors.ts';

export type TokenKind =
  /** A keyword or an unquoted identifier. */
  | 'word'
  | 'backticked'
  | 'double-quoted'
  | 'string'
  | 'number'
  | 'symbol'
  /** A quote or a comment that is never closed, with the rest of the text. */
  | 'unclosed';

export interface Token {
  readonly kind: TokenKind;
  /** As written, quotes included. */
  readonly text: string;
  readonly start: number;
  /** Exclusive. */
  readonly end: number;
  readonly place: Place;
}

const SKIPPED = /\s+|(?:--|\/\/)[^\r\n]*|\/\*(?!\+)[\s\S]*?\*\//y;
const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/uy;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const SYMBOL = /\/\*\+|\*\/(?!\*)|<>|<=|>=|!=|==|=>|\|\||::|[\s\S]/uy;
const STRING_START = /(?:[xne]|u&|_[a-z][\w-]{0,15})?'/iy;
const SETTING = /([ \t]+)(?:([\w.-]+)|'[^'\n]*'|"[^"\n]*")([ \t]*)=([ \t]*)/y;
const BARE_VALUE = /[^\s;'"](?:(?![ \t]--)[^\r\n;])*/y;

/** Splits any text into tokens, leaving out white space and comments. Never throws. */
export function tokenize(text: string): Token[] {
  const scanner = new Scanner(text);
  while (scanner.scan());
  return scanner.tokens;
}

/** What a quoted token stands for: a doubled quote is one. */
export function unquoted({ kind, text }: Token): string {
  const quote = text.at(-1) ?? '';
  if (kind === 'word' || !'\'"`'.includes(quote)) return text;
  return text.slice(text.indexOf(quote) + 1, -1).replaceAll(quote + quote, quote);
}

/** A word in upper case, or a symbol. Empty for any other token, so that no string is taken for a keyword. */
export function spelling(token: Token | undefined): string {
  if (token?.kind === 'word') return token.text.toUpperCase();
  return token?.kind === 'symbol' ? token.text : '';
}

class Scanner {
  readonly tokens: Token[] = [];
  readonly #text: string;
  #offset = 0;
  #line = 1;
  #lineStart = 0;

  constructor(text: string) {
    this.#text = text;
  }

  scan(): boolean {
    while (this.#advance(this.#match(SKIPPED)));
    const first = this.#text[this.#offset];
    if (first === undefined) return false;
    const opening = this.#match(STRING_START);
    if (opening > 0) this.#takeQuoted('string', opening);
    else if (first === '`') this.#takeQuoted('backticked', 1);
    else if (first === '"') this.#takeQuoted('double-quoted', 1);
    else if (this.#take('word', this.#match(WORD))) this.#takeBareSetting();
    else if (this.#text.startsWith('/*', this.#offset) && this.#text[this.#offset + 2] !== '+') this.#takeRest();
    else if (!this.#take('number', this.#match(NUMBER))) this.#take('symbol', this.#match(SYMBOL));
    return true;
  }

  #takeQuoted(kind: TokenKind, opening: number): void {
    const text = this.#text;
    const quote = text.charAt(this.#offset + opening - 1);
    const escapes = opening === 2 && /e/i.test(text.charAt(this.#offset));
    for (let i = this.#offset + opening; i < text.length; i++) {
      if (escapes && text[i] === '\\') i++;
      else if (text[i] === quote && text[++i] !== quote) {
        this.#take(kind, i - this.#offset);
        return;
      }
    }
    this.#takeRest();
  }

  /** The SQL client's `SET table.exec.state.ttl=1h`: an unquoted key or value is read as a string. */
  #takeBareSetting(): void {
    if (spelling(this.tokens.at(-1)) !== 'SET') return;
    const before = this.tokens.at(-2);
    if (before && before.text !== ';' && before.kind !== 'string') return;
    SETTING.lastIndex = this.#offset;
    const [whole, lead = '', , gap = '', trail = ''] = SETTING.exec(this.#text) ?? [];
    if (whole === undefined) return;
    this.#advance(lead.length);
    this.#take('string', whole.length - lead.length - gap.length - trail.length - 1);
    this.#advance(gap.length);
    this.#take('symbol', 1);
    this.#advance(trail.length);
    if (this.#text[this.#offset] === '"') this.#takeQuoted('string', 1);
    else this.#take('string', this.#text.slice(this.#offset, this.#offset + this.#match(BARE_VALUE)).trimEnd().length);
  }

  #takeRest(): void {
    this.#take('unclosed', this.#text.length - this.#offset);
  }

  #take(kind: TokenKind, length: number): boolean {
    if (length === 0) return false;
    const [start, end] = [this.#offset, this.#offset + length];
    const place = { line: this.#line, column: start - this.#lineStart + 1 };
    this.tokens.push({ kind, text: this.#text.slice(start, end), start, end, place });
    return this.#advance(length);
  }

  #match(pattern: RegExp): number {
    pattern.lastIndex = this.#offset;
    return pattern.test(this.#text) ? pattern.lastIndex - this.#offset : 0;
  }

  #advance(length: number): boolean {
    for (const end = this.#offset + length; this.#offset < end; ) {
      if (this.#text[this.#offset++] !== '\n') continue;
      this.#line++;
      this.#lineStart = this.#offset;
    }
    return length > 0;
  }
}
