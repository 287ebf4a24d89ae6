/** Controls but tab and newline, marks that reorder text, halves of a surrogate pair, and what XML forbids. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out each character that a terminal or a page would act on: an escape becomes `\u001b`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, spellOut);
}

/** Printable, and no command to GitHub's runner, which acts on a line that starts with `::` or holds `##[`. */
export function inert(text: string): string {
  return printable(text)
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

export function oneLine(text: string): string {
  return inert(text.replace(/[\t\n]+/g, ' '));
}

/** JSON that reads back unchanged, and that is inert as text. */
export function jsonDocument(value: unknown): string {
  return `${inertJson(JSON.stringify(value, null, 2))}\n`;
}

export function inertJson(json: string): string {
  return json.replace(UNPRINTABLE, spellOut).replaceAll('##[', '##\\u005b');
}

/** At most `length` UTF-16 units, never cut inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return length < 1 ? '' : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
