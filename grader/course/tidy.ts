// Undoes what word processors, web pages and chat tools do to code. Every line keeps its number, and
// every visible character its column. Strings and comments that were written properly are left as they are.
import type { Language } from './exercise.ts';

const ODD_SPACE = /[\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/g;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const FENCE = /^ {0,3}(```+|~~~+)[ \t]*[\w+-]*[ \t]*$/;

const CURLY_STRING = /[‘’‚‛][^‘’'\n]*[‘’']|[“”„][^“”"\n]*[“”"]/;

/** The parts of a text whose characters are data. */
const LITERALS: Readonly<Record<Language, RegExp>> = {
  sql: /--.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|'[^']*'|`[^`\n]*`|"[^"\n]*"/,
  ts: /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`|(?<=[(,=:!&|?>] ?)\/(?:[^/\\\n]|\\.)+\//,
};

export function tidyCode(text: string, language: Language): string {
  const code = withoutFences(text);
  if (!/[^\0-\x7f]/.test(code)) return code;
  const parts = new RegExp(`(${LITERALS[language].source})|(${CURLY_STRING.source})|^[ \\t]*—|[^\\0-\\x7f]`, 'gm');
  return code.replace(parts, (part, literal, curly) => {
    if (literal) return part;
    if (curly) return straighten(part);
    // Autocorrect makes a dash of the two hyphens that start a comment.
    if (language === 'sql' && /^[ \t]*—$/.test(part)) return part.replace('—', '--');
    return plainSpaces(part).replace('\u2212', '-');
  });
}

const YAML_PARTS =
  /(?<=^|[\s[{,:])("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<=^|[ :,[{-])[^\S\n]+|(?<=\S)[^\S\n]+(?=$|[#\]}])/gm;
const CURLY_SCALAR = /(?<=^|[ [{,])(?:[“”„][^“”"\n]*[“”"]|[‘’‚][^‘’'\n]*[‘’'])(?= *(?:$|[,:\]}#]))/gm;

export function tidyYaml(text: string): string {
  const yaml = withoutFences(text, /^(```+|~~~+)[ \t]*[\w+-]*[ \t]*$/);
  if (!/[^\0-\x7f]/.test(yaml)) return yaml;
  return yaml
    .replace(YAML_PARTS, (part, quoted) => (quoted ? part : plainSpaces(part)))
    .replace(new RegExp(`("(?:[^"\\\\\\n]|\\\\.)*")|${CURLY_SCALAR.source}`, 'gm'), (part, quoted) =>
      quoted ? part : straighten(part),
    );
}

export function plainSpaces(text: string): string {
  return text.replace(ODD_SPACE, ' ').replace(INVISIBLE, '');
}

function straighten(quoted: string): string {
  const quote = /^[“”„]/.test(quoted) ? '"' : "'";
  return quote + quoted.slice(1, -1) + quote;
}

/** Blanks Markdown's fences, and the prose around them. */
function withoutFences(text: string, fence: RegExp = FENCE): string {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => fence.test(line));
  if (first < 0) return text;
  const above = lines.slice(0, first).join('\n');
  if (above.lastIndexOf('/*') > above.lastIndexOf('*/')) return text;

  let inside = false;
  const fenced = lines.map((line) => {
    if (fence.test(line)) inside = !inside;
    else if (inside) return line;
    return '';
  });
  const codeOutside = lines.some((line, index) => line !== fenced[index] && CODE_LINE.test(line));
  return (codeOutside ? lines.map((line) => (fence.test(line) ? '' : line)) : fenced).join('\n');
}

const CODE_LINE = /^\s*(SELECT|WITH|CREATE|INSERT|SET|import|export|const|version:)\s|^(?!\s*(--|\/\/|#)).*;\s*$/;
