// Describes grammar.generated.js, which `npm run build` makes from grammar.peggy.
import type { DataType } from '../../model/types.ts';
import type { ColumnDefinition, Statement, UnsupportedSyntax } from './ast.ts';
import type { TokenStream } from './token-stream.ts';

export interface StartRules {
  Script: Statement[];
  LoneColumnDefinition: ColumnDefinition;
  ColumnType: DataType | UnsupportedSyntax;
}

declare class GrammarError extends Error {
  readonly location: { readonly start: { readonly offset: number } };
  readonly expected: readonly { readonly type: string; readonly text?: string; readonly description?: string }[];
}

export { GrammarError as SyntaxError };

export function parse<Rule extends keyof StartRules>(
  input: string,
  options: { startRule: Rule; stream: TokenStream },
): StartRules[Rule];
