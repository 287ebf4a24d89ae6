import { CsvError, parse } from 'csv-parse/sync';
import { decodeText, findBadByte, notUtf8 } from '../course/decode.ts';
import { isFile, readUpTo } from '../course/files.ts';
import { formatSize } from '../course/limits.ts';
import { UsageError } from '../model/errors.ts';
import { MAX_SHEET_BYTES } from './limits.ts';

export interface SheetRow {
  readonly line: number;
  /** As many as the header has. */
  readonly cells: readonly string[];
}

/** A table that a person or an LMS saved as CSV. */
export interface Sheet {
  readonly file: string;
  readonly header: readonly string[];
  readonly rows: readonly SheetRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];

export function readSheet(file: string): Sheet {
  if (!isFile(file)) throw new UsageError(`${file}: no such file. Name a sheet that is saved as CSV.`);
  const content = readUpTo(file, MAX_SHEET_BYTES);
  if (content.length > MAX_SHEET_BYTES) {
    throw new UsageError(`${file} is over ${formatSize(MAX_SHEET_BYTES)}, which is the limit for a sheet.`);
  }
  return parseSheet(file, content);
}

/** Takes any usual delimiter, and skips empty rows and a title above the header. */
export function parseSheet(file: string, content: Uint8Array | string): Sheet {
  const text = decodeText(content).replace(/^```\w*\n(.*)\n```\s*$/s, '\n$1');
  if (text.includes('\0') || /^PK\p{Cc}/u.test(text)) {
    throw new UsageError(`${file} is a workbook or another binary file. Save the sheet as CSV.`);
  }
  const place = findBadByte(content, text);
  if (place) throw new UsageError(notUtf8(file, place));
  // Excel's own first line, which names the delimiter.
  const [hint = '', named] = /^"?sep=(.)"?.*/i.exec(text) ?? [];
  const rows = readRows(file, text.slice(hint.length), named ? [named] : DELIMITERS);
  // A title fills fewer cells than the rows below it usually do.
  const usual = rows.map(filled).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
  const start = rows.findIndex((row) => filled(row) >= usual);
  const header = rows[start]?.cells.map((cell) => cell.trim());
  if (!header) throw new UsageError(`${file} is empty. It needs a header row, then a row for each student.`);
  while (header.at(-1) === '') header.pop();
  const body = rows.slice(start + 1).filter(({ cells }) => header.some((name, index) => name !== cells[index]?.trim()));
  return { file, header, rows: body.map((row) => fitRow(file, row, header.length)) };
}

/** The first column that has one of these names, in any case, spacing or punctuation. The names are in order of preference. */
export function findColumn(sheet: Sheet, names: readonly string[]): number | undefined {
  const header = sheet.header.map(looseName);
  return names.map((name) => header.indexOf(looseName(name))).find((index) => index >= 0);
}

export function looseName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A cell without the spaces around it, the marks that keep it text in a spreadsheet, or the `.0` of a whole number. */
export function cellText(row: SheetRow, column: number | undefined): string {
  const cell = column === undefined ? '' : (row.cells[column] ?? '');
  return cell
    .normalize()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^="(.*)"$|^'(.+)$|^(\d+)\.0$/, '$1$2$3');
}

/** Reads `7`, `7.5` and `7,50`. A number of points has no thousands, but for the form `1,000.00`. */
export function cellNumber(text: string): number | undefined {
  const plain = text.normalize('NFKC').replace(/^(\d{1,3})[,. ](\d{3})([.,]\d+)$/, '$1$2$3');
  return /^\+?\d+([.,]\d+)?(e[-+]?\d{1,2})?$/i.test(plain) ? Number(plain.replace(',', '.')) : undefined;
}

function filled(row: SheetRow): number {
  return row.cells.filter((cell) => cell.trim() !== '').length;
}

/** By the delimiter that cuts the most rows into the same number of cells. */
function readRows(file: string, text: string, delimiters: readonly string[]): SheetRow[] {
  let best: { rows: SheetRow[]; fit: number } | undefined;
  let failure: CsvError | undefined;
  for (const delimiter of delimiters) {
    try {
      const rows = split(text, delimiter);
      const fit = regularity(rows);
      if (!best || fit > best.fit) best = { rows, fit };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      failure ??= error;
    }
  }
  if (best && (best.fit > 0 || !failure)) return best.rows;
  throw new UsageError(`${file} is not valid CSV (${failure?.message}). Close the quote, or save the sheet again.`);
}

function split(text: string, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  // A space before an opening quote would make the quote part of the cell.
  const spaced = new RegExp(`[${delimiter}] +"`).test(text);
  parse(text, {
    delimiter,
    ltrim: spaced,
    relax_column_count: true,
    relax_quotes: true,
    on_record: (cells, { lines }) => {
      rows.push({ line: lines, cells });
      return null;
    },
  });
  return rows.filter((row) => filled(row) > 0);
}

function regularity(rows: readonly SheetRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  // The width only breaks a tie.
  return Math.max(0, ...[...counts].map(([width, count]) => (width > 1 ? count - 1 / width : 0)));
}

function fitRow(file: string, { line, cells }: SheetRow, width: number): SheetRow {
  if (cells.slice(width).some((cell) => cell.trim() !== '')) {
    throw new UsageError(
      `${file}:${line}: this row has more cells than the header. Put quotes around a cell that holds the delimiter.`,
    );
  }
  return { line, cells: Array.from({ length: width }, (_, index) => cells[index] ?? '') };
}
