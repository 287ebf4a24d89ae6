import { STUDENT_COMMAND } from '../../course/released.ts';

/** A fenced block, an indented line, or a span of code. */
const CODE = /^ *(```|~~~)[\s\S]*?^ *\1|^(?: {4}|\t).*|`[^`]+`/gm;

/** What follows `grade` in SQL that has a column of that name. */
const COLUMN = / +(?:[A-Z]{2,}|as\b|[=>+*/,|]|<[^a-z]|- )/;

const COMMAND = new RegExp(`(?<=^[ \\t$]*|^\`|&& )grade(?!${COLUMN.source})(?=\\s+[^\\s\`])`, 'gm');

/** Markdown whose commands run as printed in the students' repository. */
export function withStudentCommands(markdown: string): string {
  return markdown.replace(CODE, (code) =>
    /^ *(```|~~~) *(?!sh|bash|zsh|console|text)\w/.test(code) ? code : code.replace(COMMAND, STUDENT_COMMAND),
  );
}
