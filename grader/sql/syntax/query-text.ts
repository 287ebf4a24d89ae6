import { at } from '../../model/arrays.ts';
import { spelling, type Token, tokenize } from './tokens.ts';

/** One small change to a text. */
export interface Edit {
  /** Made of tokens alone, so that it outlasts a change of layout. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
}

/** Tokens `from` up to, but not including, `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const OPENERS = ['(', 'CASE'];
const CLOSERS = [')', 'END'];

/** A script as tokens, with the little structure that editing it needs. */
export class QueryText {
  readonly tokens: readonly Token[];

  constructor(text: string) {
    this.tokens = tokenize(text);
  }

  /** A keyword in upper case, or a symbol. */
  word(index: number): string {
    return spelling(this.tokens[index]);
  }

  /** Every place where these words stand in a row. */
  find(...words: string[]): Span[] {
    return this.tokens.flatMap((_, from) =>
      words.every((word, offset) => this.word(from + offset) === word) ? { from, to: from + words.length } : [],
    );
  }

  /** The tokens from `from` on that are not nested in parentheses or a CASE, until the enclosing ones close. */
  *level(from: number, to: number = this.tokens.length): Generator<number> {
    for (let [index, depth] = [from, 0]; index < to && depth >= 0; index++) {
      if (depth === 0) yield index;
      if (OPENERS.includes(this.word(index))) depth++;
      if (CLOSERS.includes(this.word(index))) depth--;
    }
  }

  /** What stands between the parenthesis at `open` and its partner. */
  inside(open: number): Span {
    const last = [...this.level(open + 1)].at(-1) ?? open;
    return { from: open + 1, to: this.word(last) === ')' ? last : this.tokens.length };
  }

  /** The items of a list with commas. */
  items({ from, to }: Span): Span[] {
    const commas = [...this.level(from, to)].filter((index) => this.word(index) === ',');
    return [from - 1, ...commas].map((comma, index) => ({ from: comma + 1, to: commas[index] ?? to }));
  }

  /** With keywords, names and spaces in one form, whatever the layout. */
  show({ from, to }: Span): string {
    const words = this.tokens.slice(from, to).map(({ kind, text }, offset) => {
      if (kind === 'backticked') return text.slice(1, -1);
      const keyword = SHOWN_KEYWORDS.test(text) || this.word(from + offset + 1) === '(';
      return kind === 'word' && keyword && this.word(from + offset - 1) !== '.' ? text.toUpperCase() : text;
    });
    return words.reduce((text, word, index) => {
      const previous = words[index - 1] ?? '(';
      const call = word === '(' && /^\w+$/.test(previous) && !SHOWN_KEYWORDS.test(previous);
      return call || ['.', ',', ')'].includes(word) || ['.', '('].includes(previous) ? text + word : `${text} ${word}`;
    }, '');
  }

  /** The name defaults to `old -> new`. */
  replace(span: Span, replacement: string, name: string = `${this.show(span)} -> ${replacement}`): Edit {
    const [start, end] = [at(this.tokens, span.from).start, at(this.tokens, span.to - 1).end];
    return { name, start, end, replacement: ` ${replacement} ` };
  }

  source({ from, to }: Span): string {
    return this.tokens
      .slice(from, to)
      .map(({ text }) => text)
      .join(' ');
  }
}

const SHOWN_KEYWORDS =
  /^(and|or|not|is|null|true|false|in|like|between|distinct|from|interval|second|minute|hour|day|case|when|then|else|end|as|of|for|system_time|left|right|full|inner|outer|join|asc|desc|exists|select|where)$/i;
