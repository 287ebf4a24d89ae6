import { Lexer } from 'yaml';
import { UsageError } from '../model/errors.ts';
import { type Content, decodeText, findBadByte, notUtf8 } from './decode.ts';
import { formatSize, MAX_JSON_BYTES, MAX_YAML_BYTES, MAX_YAML_VALUES } from './limits.ts';
import { parseJson } from './parse-json.ts';
import { parseYaml } from './parse-yaml.ts';
import { tidyYaml } from './tidy.ts';
import type { YamlNode } from './yaml-node.ts';

const TAB_WIDTHS = [2, 4, 8];

/** Reads a spec or a rubric as people save it, and hands its root to a reader. */
export function readYaml<T>(content: Content, file: string, read: (root: YamlNode) => T): T {
  const decoded = content.length > MAX_JSON_BYTES ? '' : decodeText(content);
  const place = findBadByte(content, decoded) && findBadByte(content, withoutComments(tidyYaml(decoded)));
  if (place) throw new UsageError(notUtf8(file, place));
  const json = parseJson(decoded, file);
  if (json) return read(json);
  if (content.length > MAX_YAML_BYTES) {
    const larger = `${formatSize(MAX_JSON_BYTES)} and ${MAX_YAML_VALUES} values if it is valid JSON`;
    throw new UsageError(
      `${file}: The file is over the limit of ${formatSize(MAX_YAML_BYTES)} (${larger}). Use fewer events.`,
    );
  }
  const text = tidyYaml(decoded);
  // YAML forbids indenting with tabs. Where they are mixed with spaces, only the width that the author saw makes sense.
  const readings = /^[ -]*\t/m.test(text) ? [text, ...TAB_WIDTHS.map((width) => expandTabs(text, width))] : [text];
  const failures: UsageError[] = [];
  for (const reading of readings) {
    try {
      return read(parseYaml(reading, file));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error);
    }
  }
  throw failures.find(({ message }) => !message.includes('not valid YAML')) ?? failures[0];
}

function withoutComments(yaml: string): string {
  // The lexer adds control characters as marks. A block scalar may begin like a comment, but it holds a line's end.
  return [...new Lexer().lex(yaml)].filter((lexeme) => !/^(#[^\n]*|[^\P{Cc}\s\0])$/u.test(lexeme)).join('');
}

function expandTabs(text: string, width: number): string {
  return text.replace(/^[ \t]+/gm, (indent) => {
    let column = 0;
    for (const character of indent) column += character === '\t' ? width - (column % width) : 1;
    return ' '.repeat(column);
  });
}
