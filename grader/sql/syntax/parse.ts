import { unsupported } from '../../model/errors.ts';
import type { DataType } from '../../model/types.ts';
import type { ColumnDefinition, Statement } from './ast.ts';
import { SyntaxError as GrammarError, parse, type StartRules } from './grammar.generated.js';
import { syntaxError } from './syntax-error.ts';
import { TokenStream } from './token-stream.ts';
import { checkTreeSize } from './tree-size.ts';

/** Like its two siblings, it throws `InvalidSubmission` or `Unsupported`. */
export function parseScript(text: string): Statement[] {
  return parseAs('Script', text);
}

/** What follows a column's name in CREATE TABLE: `INT NOT NULL`, `AS PROCTIME()`. */
export function parseColumnDefinition(text: string): ColumnDefinition {
  return parseAs('LoneColumnDefinition', text);
}

/** A type, with or without NOT NULL. */
export function parseType(text: string): DataType {
  const type = parseAs('ColumnType', text);
  if (type.kind === 'unsupported') throw unsupported(type.feature, type.place);
  return type;
}

function parseAs<Rule extends keyof StartRules>(startRule: Rule, text: string): StartRules[Rule] {
  const stream = new TokenStream(text);
  try {
    const tree = parse(stream.text, { startRule, stream });
    checkTreeSize(tree);
    return tree;
  } catch (error) {
    if (!(error instanceof GrammarError)) throw error;
    const expected = error.expected.map((one) => one.text?.trimEnd() ?? one.description ?? '');
    throw syntaxError(stream.tokens, stream.indexAt(error.location.start.offset), new Set(expected));
  }
}
