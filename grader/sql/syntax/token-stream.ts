import { at } from '../../model/arrays.ts';
import { LimitExceeded, unsupported } from '../../model/errors.ts';
import { RESERVED_WORDS } from './keywords.ts';
import { MAX_NESTING } from './limits.ts';
import { spelling, type Token, tokenize } from './tokens.ts';

const QUERY_STARTS = new Set(['SELECT', 'WITH', 'VALUES', 'TABLE']);
const NESTED_TYPES = new Set(['ARRAY', 'MAP', 'MULTISET', 'ROW', 'RAW', 'STRUCTURED', 'VARIANT']);
const QUERY_CONTINUATIONS = new Set(['UNION', 'INTERSECT', 'EXCEPT', 'ORDER', 'LIMIT', 'OFFSET', 'FETCH', ')']);

/**
 * The grammar's input. Its text holds each token and one space: a word in upper case, a symbol as it is, and any
 * other token as its kind in angle brackets. So the grammar knows no comments, white space or letter case.
 */
export class TokenStream {
  readonly tokens: readonly Token[];
  readonly text: string;
  /** The index of the token at each offset of `text`. */
  readonly #indexes: Int32Array;
  readonly #closers = new Map<number, number>();

  constructor(source: string) {
    this.tokens = tokenize(source);
    const parts = this.tokens.map((token) => `${spelling(token) || `<${token.kind}>`} `);
    this.text = parts.join('');
    this.#indexes = new Int32Array(this.text.length + 1).fill(parts.length);
    let offset = 0;
    parts.forEach((part, index) => {
      this.#indexes.fill(index, offset, offset + part.length);
      offset += part.length;
    });
    this.#pairParentheses();
    this.#refuseEscapedNames();
  }

  indexAt(offset: number): number {
    return this.#indexes[offset] ?? this.tokens.length;
  }

  tokenAt(offset: number): Token | undefined {
    return this.tokens[this.indexAt(offset)];
  }

  isNameAt(offset: number): boolean {
    const token = this.tokenAt(offset);
    return token?.kind === 'backticked' || (token?.kind === 'word' && !RESERVED_WORDS.has(spelling(token)));
  }

  /** Flink reads the ASOF of `orders ASOF JOIN` as an alias, and then misses `orders.id`. We say why instead. */
  isAsofJoinAt(offset: number): boolean {
    const index = this.indexAt(offset);
    if (!/^ASOF (?:LEFT )?JOIN /.test(this.text.slice(offset, offset + 16))) return false;
    return this.text.includes(` ${spelling(this.tokens[index - 1])} . `, offset);
  }

  /** Tells `((SELECT 1) UNION …)` from `((SELECT 1) + 1)` ahead of parsing, which spares all backtracking. */
  opensQueryAt(offset: number): boolean {
    for (let index = this.indexAt(offset); spelling(this.tokens[index]) === '('; index++) {
      if (QUERY_STARTS.has(spelling(this.tokens[index + 1]))) return true;
      const closer = this.#closers.get(index + 1);
      if (closer !== undefined && !QUERY_CONTINUATIONS.has(spelling(this.tokens[closer + 1]))) return false;
    }
    return false;
  }

  /** `U&"…"` can spell any name, even in the parts that the grammar skips, and so would pass the screen for Flink. */
  #refuseEscapedNames(): void {
    const offset = this.text.indexOf('U & <double-quoted> ');
    if (offset >= 0) throw unsupported('a name written as U&"…"', this.tokenAt(offset)?.place);
  }

  #pairParentheses(): void {
    const open: number[] = [];
    const others: string[] = [];
    this.tokens.forEach((token, index) => {
      const word = spelling(token);
      const opensType = word === '<' && NESTED_TYPES.has(spelling(this.tokens[index - 1]));
      if (word === '(') open.push(index);
      else if (word === 'CASE' || word === '[' || opensType) others.push(opensType ? '>' : word === '[' ? ']' : 'END');
      else if (word === others.at(-1)) others.pop();
      else if (word === ')' && open.length > 0) this.#closers.set(at(open.splice(-1), 0), index);
      if (open.length + others.length > MAX_NESTING) {
        const message = `Parentheses and CASEs are nested more than ${MAX_NESTING} deep. Name the inner parts with WITH.`;
        throw new LimitExceeded('nesting-limit', message, token.place);
      }
    });
  }
}
