import { type CsvRow, countFilled, parseCsv } from '../course/csv.ts';
import { type Content, decodeKeepingLineEnds, findBadByte, notUtf8 } from '../course/decode.ts';
import { isFile, readUpTo } from '../course/files.ts';
import { formatSize } from '../course/limits.ts';
import { UsageError } from '../model/errors.ts';
import { MAX_SHEET_BYTES } from './limits.ts';

/** It has as many cells as the header. */
export interface SheetRow extends CsvRow {
  /** For each cell with a byte that is not UTF-8, the message to give if that cell is ever used. */
  readonly faults: readonly (string | undefined)[];
}

/** A table that a person or an LMS saved as CSV. */
export interface Sheet {
  readonly file: string;
  /** The columns' names, without the spaces around them. */
  readonly header: readonly string[];
  readonly headerRow: SheetRow;
  readonly rows: readonly SheetRow[];
  /** What a copy needs, to be the same bytes. */
  readonly bom: boolean;
  readonly lineEnd: string;
}

export function readSheet(file: string): Sheet {
  if (!isFile(file)) throw new UsageError(`${file}: no such file. Name a sheet that is saved as CSV.`);
  const content = readUpTo(file, MAX_SHEET_BYTES);
  if (content.length > MAX_SHEET_BYTES) {
    throw new UsageError(`${file} is over ${formatSize(MAX_SHEET_BYTES)}, which is the limit for a sheet.`);
  }
  return parseSheet(file, content);
}

/** Takes any usual delimiter, and skips empty rows and a title above the header. */
export function parseSheet(file: string, content: Content): Sheet {
  const text = decodeKeepingLineEnds(content).replace(/^```\w*\r?\n(.*)\n```\s*$/s, '\n$1');
  if (text.includes('\0') || /^PK\p{Cc}/u.test(text)) {
    throw new UsageError(`${file} is a workbook or another binary file. Save the sheet as CSV, in UTF-8.`);
  }
  const { rows } = parseCsv(file, text);
  // A title fills fewer cells than the rows below it usually do.
  const usual = rows.map(countFilled).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
  const start = rows.findIndex((row) => countFilled(row) >= usual);
  const top = rows[start];
  if (!top) throw new UsageError(`${file} is empty. It needs a header row, then a row for each student.`);
  const header = top.cells.map((cell) => cell.trim());
  while (header.at(-1) === '') header.pop();

  const isDamaged = findBadByte(content, text) !== undefined;
  const fit = (row: CsvRow): SheetRow => {
    if (row.cells.slice(header.length).some((cell) => cell.trim() !== '')) {
      throw new UsageError(
        `${file}:${row.line}: this row has more cells than the header. Put quotes around a cell that holds the delimiter.`,
      );
    }
    return {
      ...row,
      cells: header.map((_, index) => row.cells[index] ?? ''),
      faults: isDamaged ? faultsIn(file, row) : [],
    };
  };
  const body = rows.slice(start + 1).filter(({ cells }) => header.some((name, index) => name !== cells[index]?.trim()));
  return {
    file,
    header,
    headerRow: fit(top),
    rows: body.map(fit),
    bom: Buffer.from(content.slice(0, 3)).toString().startsWith('\ufeff'),
    lineEnd: /\r?\n/.exec(text)?.[0] ?? '\n',
  };
}

function faultsIn(file: string, { line, cells }: CsvRow): (string | undefined)[] {
  return cells.map((cell, index) => {
    if (!cell.includes('\ufffd')) return undefined;
    const before = [...cells.slice(0, index), cell.slice(0, cell.indexOf('\ufffd'))].join();
    return notUtf8(file, { line, column: before.length + 1 });
  });
}

/** The first column that has one of these names, in any case, spacing or punctuation. The names are in order of preference. */
export function findColumn(sheet: Sheet, names: readonly string[]): number | undefined {
  const header = sheet.header.map(looseName);
  return names.map((name) => header.indexOf(looseName(name))).find((index) => index >= 0);
}

export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A cell as it was saved. */
export function rawCell({ cells, faults }: SheetRow, column: number): string {
  const fault = faults[column];
  if (fault) throw new UsageError(fault);
  return cells[column] ?? '';
}

/** A cell without the spaces around it, the marks that keep it text in a spreadsheet, or the `.0` of a whole number. */
export function cellText(row: SheetRow, column: number | undefined): string {
  return (column === undefined ? '' : rawCell(row, column))
    .normalize()
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^="(.*)"$|^'(.+)$|^(\d+)\.0$/, '$1$2$3');
}

/** Reads `7`, `-7.5`, `7,50` and `1,000.00`, but not `1,000`, which is a thousand in one country and one in the next. */
export function cellNumber(text: string): number | undefined {
  const plain = text
    .normalize('NFKC')
    .replace('\u2212', '-')
    .replace(/(?<=\d)[ '’](?=\d{3})/g, '')
    .replace(/^([-+]?\d{1,3})(?:,(\d{3})\.|\.(\d{3}),)(\d+)$/, '$1$2$3.$4');
  if (/^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(plain)) return undefined;
  return /^[-+]?(\d+|\d*[.,]\d+)(e[-+]?\d{1,2})?$/i.test(plain) ? Number(plain.replace(',', '.')) : undefined;
}

/** Throws a message about one row. */
export function failAt(sheet: Sheet, row: SheetRow): (message: string) => never {
  return (message) => {
    throw new UsageError(`${sheet.file}:${row.line}: ${message}`);
  };
}
