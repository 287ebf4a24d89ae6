import { Unsupported } from '../model/errors.ts';
import { spelling, type Token, tokenize, unquoted } from '../sql/syntax/tokens.ts';

/** Syntax that names a Java class. */
const CLASS_NAMING = new Set(['RAW', 'STRUCTURED', 'OBJECT_OF']);

/**
 * The tokens that were screened, each in its place, and blanks for all else. Flink ends some comments later than we
 * do, so a comment could hide from us what Flink takes for SQL.
 */
export function screenText(text: string): string {
  const tokens = withoutOptionsHints(tokenize(text));
  return tokens
    .map((token, index) => {
      if (CLASS_NAMING.has(nameOf(token)) && ['(', '<'].includes(spelling(tokens[index + 1]))) {
        throw new Unsupported(`${token.text} names a Java class, so it is not run on Flink.`, token.place);
      }
      return text.slice(tokens[index - 1]?.end ?? 0, token.start).replace(/[^\n]/g, ' ') + token.text;
    })
    .join('');
}

/** They configure connectors that are not there. */
function withoutOptionsHints(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let hintStart: number | undefined;
  for (const token of tokens) {
    if (spelling(token) === '/*+') hintStart ??= kept.length;
    kept.push(token);
    if (spelling(token) !== '*/' || hintStart === undefined) continue;
    const hint = kept.slice(hintStart);
    if (hint.some((one, i) => nameOf(one) === 'OPTIONS' && spelling(hint[i + 1]) === '(')) kept.length = hintStart;
    hintStart = undefined;
  }
  return kept;
}

function nameOf(token: Token): string {
  return token.kind === 'backticked' ? unquoted(token).toUpperCase() : spelling(token);
}
