// Undoes what word processors, web pages and chat tools do to code. Every line keeps its number, and every visible
// character its column. A pattern for a string also takes one that is never closed, so that no search starts over.
import type { Language } from './exercise.ts';
import { withoutFences } from './fences.ts';
import { withoutPrompts } from './prompts.ts';

const NOT_ASCII = /[^\0-\x7f]/;
const ODD_SPACE = /[\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/g;
/** As a keyboard set to Chinese or Japanese types it. */
const FULL_WIDTH_PUNCTUATION = /[（），；：＝＜＞]/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;

const CURLY_STRING = /[‘’‚][^‘’‚'\n]*[‘’']|[“”„][^“”„"\n]*[“”"]/;
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\.)*"?/;
const BLOCK_COMMENT = /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/;
const REGEX_LITERAL = /(?<=[(,=:!&|?>] ?)\/(?:[^/\\\n]|\\.)+\//;

/** The parts of a text whose characters are data. */
const LITERALS: Readonly<Record<Language, string>> = {
  sql: anyOf(/--.*/, BLOCK_COMMENT, /'[^']*'/, /`[^`\n]*`/, /"[^"\n]*"/),
  ts: anyOf(/\/\/.*/, BLOCK_COMMENT, /'(?:[^'\\\n]|\\.)*'?/, DOUBLE_QUOTED, /`(?:[^`\\]|\\[\s\S])*`?/, REGEX_LITERAL),
  changelog: anyOf(/--.*/, /\/\/.*/, /'[^'\n]*'/, /"[^"\n]*"/),
};

/** Strings and comments that were written properly are left as they are. */
export function tidyCode(text: string, language: Language): string {
  const code = withoutPrompts(withoutFences(text, { indented: true }));
  if (!NOT_ASCII.test(code)) return code;
  const parts = new RegExp(`(${LITERALS[language]})|(${CURLY_STRING.source})|(^[ \\t]*—)|${NOT_ASCII.source}`, 'gm');
  let pasted = false;
  const tidy = code.replace(parts, (part, literal, curly, dash) => {
    if (literal) return part;
    if (curly) return straighten(part);
    // Autocorrect makes a dash of the two hyphens that start a comment.
    if (language === 'sql' && dash) return part.replace('—', '--');
    // Some editors end a line this way, and with it a comment.
    if (part === '\u2028' || part === '\u2029') return '\n';
    if (FULL_WIDTH_PUNCTUATION.test(part)) return part.normalize('NFKC');
    pasted ||= part === '\u00a0';
    return plainSpaces(part).replace('\u2212', '-');
  });
  // A page that put no-break spaces between the words put them in '1 h' too.
  return pasted ? tidy.replaceAll('\u00a0', ' ') : tidy;
}

/** With spaces for each comment, and for the text of SQL's `COMMENT '…'`. */
export function withoutComments(code: string, language: Language): string {
  const described = language === 'sql' ? `\\bCOMMENT\\s*(?:'[^']*')+|` : '';
  return code.replace(new RegExp(described + LITERALS[language], 'gi'), (part) =>
    /^(--|\/[/*]|COMMENT)/i.test(part) ? part.replace(/[^\n]/g, ' ') : part,
  );
}

/** Spaces that YAML gives a meaning to, and the quoted values among which they are not sought. */
const YAML_SPACES = new RegExp(
  `(?<=^|[\\s[{,:])(${anyOf(DOUBLE_QUOTED, /'[^'\n]*'/)})|${anyOf(/(?<=^|[:,[{-])[^\S\n]+/, /(?<=\S)[^\S\n]+(?=$|[#\]}])/)}`,
  'gm',
);

/** Curly quotes around a whole value. */
const YAML_QUOTES = new RegExp(
  `(${DOUBLE_QUOTED.source})|(?<=^|[ [{,])(?:${CURLY_STRING.source})(?= *(?:$|[,:\\]}#]))`,
  'gm',
);

export function tidyYaml(text: string): string {
  // An indented fence is part of a hint.
  const yaml = withoutFences(text, { indented: false });
  if (!NOT_ASCII.test(yaml)) return yaml;
  return yaml
    .replace(YAML_SPACES, (part, quoted) => (quoted ? part : plainSpaces(part)))
    .replace(YAML_QUOTES, (part, quoted) => (quoted ? part : straighten(part)));
}

function plainSpaces(text: string): string {
  return text.replace(ODD_SPACE, ' ').replace(INVISIBLE, '');
}

function straighten(quoted: string): string {
  const quote = /^[“”„]/.test(quoted) ? '"' : "'";
  return quote + quoted.slice(1, -1) + quote;
}

function anyOf(...patterns: RegExp[]): string {
  return patterns.map(({ source }) => source).join('|');
}
