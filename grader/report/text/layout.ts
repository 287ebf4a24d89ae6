import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';
import { oneLine } from '../printable.ts';

const WIDEST_PROSE = 110;

/** Their Unicode tables take a tenth of a cold grade to load, and most reports need neither. */
const libraries = {
  get stringWidth(): typeof import('string-width').default {
    return require('string-width').default;
  },
  get wrapAnsi(): typeof import('wrap-ansi').default {
    return require('wrap-ansi').default;
  },
};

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
    return libraries.wrapAnsi(safe, width).split('\n').map(oneLine);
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

/** ASCII, and the marks that our reports add. */
const ONE_CELL_EACH = /^[ -~…←✓✗]*$/;

/** In a terminal's cells. */
export function widthOf(text: string): number {
  const plain = stripVTControlCharacters(text);
  return ONE_CELL_EACH.test(plain) ? plain.length : libraries.stringWidth(plain);
}
