import { at } from '../../../model/arrays.ts';
import { unsupported } from '../../../model/errors.ts';
import { arrayOf, BOOLEAN, type DataType, INT, STRING } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import type { CallExpr } from '../expr.ts';
import { checkTextLength, limited, quoted, runtimeError } from '../failures.ts';
import { escapeRegex, javaRegex } from '../values/java-regex.ts';
import { type Family, lastResult, nullable, type Operation, prepared, type SqlFunction } from './definition.ts';

type Matcher = (text: string) => boolean;

/** A pattern's characters, each marked if the escape character stood before it. */
function readEscapes(pattern: string, escaper: string, special: string): { char: string; plain: boolean }[] {
  const chars = [...pattern];
  const result = [];
  for (let i = 0; i < chars.length; i++) {
    const plain = chars[i] === escaper;
    const char = chars[plain ? ++i : i];
    if (char === undefined || (plain && !(special + escaper).includes(char))) {
      throw runtimeError(
        `the pattern ${quoted(pattern)} escapes a character that needs no escape`,
        'Remove the escape.',
      );
    }
    result.push({ char, plain });
  }
  return result;
}

/** Finds the parts between the `%` one after another, so that no pattern backtracks. */
function likeMatcher(pattern: string, escaper: string): Matcher {
  const source = readEscapes(pattern, escaper, '%_')
    .map(({ char, plain }) => (!plain && char === '%' ? char : !plain && char === '_' ? '.' : escapeRegex(char)))
    .join('');
  const parts = `^${source}$`.split('%').map((part) => new RegExp(part, 'gu'));
  return (text) => {
    let position = 0;
    for (const part of parts) {
      part.lastIndex = position;
      if (!part.test(text)) return false;
      position = part.lastIndex;
    }
    return true;
  };
}

const SIMILAR_SYNTAX = '[]()|^-+*_%?{}';

function similarMatcher(pattern: string, escaper: string): Matcher {
  if (/\[:|[$.\\]/.test(pattern.replaceAll(escaper, '')))
    throw unsupported(`the SIMILAR TO pattern ${quoted(pattern)}`);
  const wildcards: Record<string, string> = { '%': '.*', _: '.' };
  const source = readEscapes(pattern, escaper, SIMILAR_SYNTAX)
    .map(({ char, plain }) => (plain ? `\\Q${char}\\E` : (wildcards[char] ?? char)))
    .join('');
  const regex = javaRegex(`(?s)\\A(?:${source})\\z`);
  if (!regex) throw runtimeError(`${quoted(pattern)} is no valid SIMILAR TO pattern`, 'Check its brackets.');
  return (text) => text.search(regex) === 0;
}

function matching(build: (pattern: string, escaper: string) => Matcher, defaultEscaper: string): Operation {
  const matchers = lastResult((escaper) => lastResult((pattern) => build(pattern, escaper)));
  return (text: string, pattern: string, escaper?: string) => {
    if (escaper !== undefined && escaper.length !== 1) {
      throw runtimeError(`the ESCAPE is ${quoted(escaper)}`, 'Give it exactly one character.');
    }
    return matchers(escaper ?? defaultEscaper)(pattern)(text);
  };
}

/** Flink matches a literal pattern without `_` by a shortcut, in which a backslash is plain and '' matches anything. */
function like({ args }: CallExpr): Operation {
  const pattern = at(args, 1);
  if (pattern.kind !== 'literal' || String(pattern.value).includes('_')) return matching(likeMatcher, '\\');
  return pattern.value === '' ? () => true : matching(likeMatcher, '');
}

/** A function of a text and a regular expression. An invalid expression gives `ifInvalid`, as on Flink. */
function withRegex<T>(
  takes: string,
  returns: DataType,
  apply: (text: string, regex: RegExp, extra: T) => Value,
  ifInvalid: Value = null,
): SqlFunction {
  return prepared(takes, returns, () => {
    const regexOf = lastResult(javaRegex);
    return (text: string, pattern: string, extra: T) => {
      const regex = regexOf(pattern);
      if (!regex) return ifInvalid;
      regex.lastIndex = 0;
      return apply(text, regex, extra);
    };
  });
}

/** Flink takes the replacement as it is: `$1` is no group. */
function replaceAll(text: string, regex: RegExp, replacement: string): string {
  let length = text.length;
  return text.replace(regex, (match) => {
    length += replacement.length - match.length;
    checkTextLength(length, 'REGEXP_REPLACE');
    return replacement;
  });
}

/** NULL where the expression has no such group. */
function extractAll(text: string, regex: RegExp, group: number = 1): Value {
  const groups = new RegExp(`${regex.source}|`, regex.flags).exec('') ?? [];
  if (!(group in groups)) return null;
  return limited(
    Array.from(text.matchAll(regex), (match) => match[group] ?? null),
    'REGEXP_EXTRACT_ALL',
  );
}

export const patterns: Family = {
  LIKE: prepared('text, text, text?', BOOLEAN, like),
  'SIMILAR TO': prepared('text, text, text?', BOOLEAN, () => matching(similarMatcher, '')),
  REGEXP: withRegex('text, text', BOOLEAN, (text, regex) => regex.source !== '(?:)' && regex.test(text), false),
  REGEXP_REPLACE: withRegex('text, text, text', STRING, replaceAll),
  REGEXP_EXTRACT: nullable(
    withRegex('text, text, integer?', STRING, (text, regex, group: number = 0) => regex.exec(text)?.[group] ?? null),
  ),
  REGEXP_EXTRACT_ALL: nullable(withRegex('text, text, integer?', arrayOf(STRING), extractAll)),
  REGEXP_SUBSTR: nullable(withRegex('text, text', STRING, (text, regex) => regex.exec(text)?.[0] ?? null)),
  REGEXP_COUNT: nullable(withRegex('text, text', INT, (text, regex) => text.match(regex)?.length ?? 0)),
  REGEXP_INSTR: nullable(withRegex('text, text', INT, (text, regex) => text.search(regex) + 1)),
};
