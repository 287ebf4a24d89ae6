import { spelling, type Token } from './tokens.ts';

export interface Mistake {
  readonly code: string;
  readonly message: string;
  /** Where to point, if not where parsing stopped. */
  readonly token?: Token;
}

/** Recognises one kind of mistake. */
export type Explanation = (failure: Failure) => Mistake | false | undefined;

const MAX_SHOWN = 40;

/** Where parsing stopped. Tokens are counted from there: -1 is the last one that was understood. */
export class Failure {
  readonly expected: ReadonlySet<string>;
  readonly #tokens: readonly Token[];
  readonly #index: number;

  constructor(tokens: readonly Token[], index: number, expected: ReadonlySet<string>) {
    this.#tokens = tokens;
    this.#index = index;
    this.expected = expected;
  }

  token(distance: number): Token | undefined {
    return this.#tokens[this.#index + distance];
  }

  word(distance: number): string {
    return spelling(this.token(distance));
  }

  /** The token's text, for a message. */
  shown(distance: number): string {
    const text = this.token(distance)?.text ?? '';
    const short = text.length > MAX_SHOWN || text.includes('\n') ? `${text.slice(0, MAX_SHOWN).split('\n')[0]}…` : text;
    return /^['"`]/.test(short) ? short : `"${short}"`;
  }

  /** Whether the tokens from a distance on are these words. `a|b` is either, `<string>` any of its kind, `_` any. */
  reads(distance: number, pattern: string): boolean {
    return pattern.split(' ').every((choices, i) => {
      const token = this.token(distance + i);
      return token && choices.split('|').some((one) => ['_', spelling(token), `<${token.kind}>`].includes(one));
    });
  }

  /** The distance at which the pattern is found, if it covers or directly precedes the failure. */
  near(pattern: string): number | undefined {
    for (let distance = -pattern.split(' ').length; distance <= 0; distance++) {
      if (this.reads(distance, pattern)) return distance;
    }
    return undefined;
  }

  expects(what: string): boolean {
    return this.expected.has(what);
  }

  /** The innermost parenthesis that is open here. */
  openParenthesis(): Token | undefined {
    let depth = 0;
    for (let distance = -1; this.token(distance); distance--) {
      if (this.word(distance) === ')') depth++;
      else if (this.word(distance) === '(' && depth-- === 0) return this.token(distance);
    }
    return undefined;
  }

  /** Whether the statement closes as many parentheses as it opens. */
  isBalanced(): boolean {
    const end = this.#tokens.findIndex((token, i) => i >= this.#index && spelling(token) === ';');
    const words = this.#tokens.slice(0, end < 0 ? undefined : end).map(spelling);
    return words.filter((word) => word === '(').length === words.filter((word) => word === ')').length;
  }

  /** The first token of all that passes a test. */
  first(test: (token: Token) => boolean): Token | undefined {
    return this.#tokens.find(test);
  }
}
