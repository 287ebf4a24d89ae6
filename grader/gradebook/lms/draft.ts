import { toCents } from '../points.ts';
import { cellNumber, cellText, rawCell, type Sheet, type SheetRow } from '../sheet.ts';
import type { Mark, Seat } from './gradebook.ts';

/** What importing a sheet would do to the grades in the columns that it is for. */
export interface Changes {
  filled: number;
  changed: number;
  left: number;
  readonly lowered: { readonly student: string; readonly title: string; readonly from: string; readonly to: string }[];
  /** The cells that had no grade, and get none. */
  readonly empty: { readonly student: string; readonly title: string }[];
  /** The titles of the columns that are new. */
  readonly added: string[];
}

/** A copy of an LMS's sheet. Each cell that is not set comes back as it was saved. */
export class Draft {
  readonly changes: Changes = { filled: 0, changed: 0, left: 0, lowered: [], empty: [], added: [] };
  readonly #sheet: Sheet;
  readonly #rows: Map<SheetRow, string[]>;

  /** `extra` rows go below the header. */
  constructor(sheet: Sheet, extra: readonly SheetRow[] = []) {
    this.#sheet = sheet;
    const written = (row: SheetRow): string[] => row.cells.map((_, at) => csvCell(rawCell(row, at), row.quoted[at]));
    this.#rows = new Map([sheet.headerRow, ...extra, ...sheet.rows].map((row) => [row, written(row)]));
  }

  addColumn(title: string): number {
    const column = this.#sheet.header.length + this.changes.added.push(title) - 1;
    for (const cells of this.#rows.values()) cells.push('');
    this.write(this.#sheet.headerRow, column, title);
    return column;
  }

  write(row: SheetRow, column: number, text: string): void {
    this.#rows.get(row)?.splice(column, 1, csvCell(withoutFormula(text), /[;\t]/.test(text)));
  }

  /** Scales a mark to the points `possible`. A student whom the sheet shows as excused or as not assigned stays so. */
  grade({ row, name, id }: Seat, column: number, title: string, mark: Mark | undefined, possible: number): void {
    const from = cellText(row, column);
    const points = typeof mark === 'object' ? scaled(mark, possible) : undefined;
    const before = cellNumber(from);
    if (mark === undefined || /^(EX|N\/A)$/i.test(from) || (points !== undefined && points === before)) {
      this.changes.left++;
      if (from === '') this.changes.empty.push({ student: name || id, title });
      return;
    }
    const to = String(points ?? 'EX');
    this.write(row, column, to);
    this.changes[from === '' ? 'filled' : 'changed']++;
    // What is no plain number, such as a letter, may have been worth more.
    const isLower = from !== '' && points !== undefined && !(before !== undefined && before < points);
    if (isLower) this.changes.lowered.push({ student: name || id, title, from, to });
  }

  /** With commas and in UTF-8, which every LMS reads. */
  text(): string {
    const { bom, lineEnd } = this.#sheet;
    return (bom ? '\ufeff' : '') + [...this.#rows.values()].map((cells) => cells.join() + lineEnd).join('');
  }
}

/** Text that a spreadsheet would run, or a log would take for a command, gets a `'` in front. */
export function withoutFormula(text: string): string {
  return /^(\s*([-+=@＋－＝＠]|::)|\t)/.test(text) && !/^[-+]?[\d.,]*%?$/.test(text) ? `'${text}` : text;
}

/** An assignment of 0 points is extra credit, and takes the score as it is. */
function scaled({ score, maxScore }: Exclude<Mark, string>, possible: number): number {
  return toCents(possible > 0 && maxScore > 0 ? (score * possible) / maxScore : score);
}

/** No CSV library can be told to quote just the cells that were quoted before. */
function csvCell(text: string, quoted: boolean = false): string {
  return quoted || /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
