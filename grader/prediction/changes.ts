// Finds the changes on one line of a prediction, however they are spaced, quoted or bracketed.
import type { RowKind } from '../model/change.ts';

export interface WrittenCell {
  readonly text: string;
  readonly quoted: boolean;
  /** Where it starts in the line, counting from 0. */
  readonly offset: number;
}

export interface WrittenChange {
  readonly kind: RowKind;
  readonly cells: readonly WrittenCell[];
  readonly start: number;
  readonly end: number;
}

/** A word processor may have made a dash of the minus. */
const KIND = /(?<![\p{L}\d])(?:\+ ?[IU]|[-‐-―] ?[UD])(?![\p{L}\d])[\s:]*/giu;

/** The bound keeps a line full of stray quotes from being searched again for each. */
const QUOTED = /\s*(['"])(.{0,300}?)\1\s*(?=[,)\]]|$)/y;

/** `+I(x, 1)` as the reports print it, `+I[x, 1]` as Flink does, or `+I x, 1` up to the end of the line. */
export function changesIn(line: string): WrittenChange[] {
  const changes: WrittenChange[] = [];
  for (const { 0: opening, index: start } of line.matchAll(KIND)) {
    if (start < (changes.at(-1)?.end ?? 0)) continue;
    const kind = ((opening.startsWith('+') ? '+' : '-') + opening.replace(/[^IUD]/gi, '').toUpperCase()) as RowKind;
    const from = start + opening.length;
    changes.push({ kind, start, ...cellsFrom(line, /[([]/.test(line.charAt(from)) ? from + 1 : from) });
  }
  return changes;
}

/** Reads up to the bracket that closes the row, or to the end of the line. */
function cellsFrom(line: string, from: number): { cells: WrittenCell[]; end: number } {
  const cells: WrittenCell[] = [];
  let end = from - 1;
  do {
    const start = end + 1;
    QUOTED.lastIndex = start;
    const quoted = QUOTED.exec(line);
    end = quoted ? QUOTED.lastIndex : endOfCell(line, start);
    const written = line.slice(start, end);
    const offset = end - written.trimStart().length;
    cells.push({ text: quoted?.[2] ?? written.trim(), quoted: quoted !== null, offset });
  } while (line[end] === ',');
  return { cells, end: end + 1 };
}

function endOfCell(line: string, start: number): number {
  let depth = 0;
  for (let index = start; index < line.length; index++) {
    const character = line.charAt(index);
    if (depth === 0 && ',)]'.includes(character)) return index;
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character)) depth--;
  }
  return line.length;
}
