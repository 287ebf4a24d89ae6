import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';
import { oneLine } from '../printable.ts';

const WIDEST_PROSE = 110;

export interface Style {
  readonly paint: ChalkInstance;
  /** Prose is wrapped only where the width is known. */
  readonly width?: number | undefined;
}

export function styleFor({ color, width }: { color?: boolean; width?: number }): Style {
  return { paint: new Chalk({ level: color ? 1 : 0 }), width: width && Math.min(Math.max(width, 50), WIDEST_PROSE) };
}

export function narrowed(style: Style, by: number): Style {
  return { ...style, width: style.width && style.width - by };
}

export function indent(lines: readonly string[], by: number): string[] {
  return lines.map((line) => line && ' '.repeat(by) + line);
}

/** Blocks of lines, with an empty line between those that hold any. */
export function stack(blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter(({ length }) => length > 0).flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

export function toText(lines: readonly string[]): string {
  return `${lines.join('\n')}\n`;
}

/** Safe lines of a text from outside. */
export function prose(text: string, { width }: Style): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const safe = oneLine(paragraph);
    if (!width || safe.length <= width || safe.startsWith(' ')) return [safe];
    const lines: string[] = [];
    for (const word of safe.split(' ')) {
      const last = lines.at(-1);
      if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
      else lines.push(word);
    }
    return lines.map(oneLine);
  });
}

/** Lines up cells that are already safe, and may be coloured. A column with nothing in it takes no room. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  const padded = (cell: string, index: number): string =>
    widths[index] ? cell + ' '.repeat(widths[index] - widthOf(cell) + 2) : '';
  return rows.map((row) => row.map(padded).join('').trimEnd());
}

const WIDE = /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/gu;

/** In a terminal's cells. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [
    ...stripVTControlCharacters(text)
      .replace(/\p{Mn}/gu, '')
      .replace(WIDE, '..'),
  ].length;
}
