import { CsvError, parse } from 'csv-parse/sync';
import { UsageError } from '../model/errors.ts';

export interface CsvRow {
  readonly line: number;
  /** As they were saved, with their spaces and line breaks. */
  readonly cells: readonly string[];
  /** Which of the cells stood in quotes. */
  readonly quoted: readonly boolean[];
}

export interface Csv {
  readonly delimiter: string;
  /** Without the empty ones. */
  readonly rows: readonly CsvRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];

/** Cuts a table into cells, by the delimiter that gives the most rows the same number of them. */
export function parseCsv(file: string, text: string): Csv {
  // Excel's own first line, which names the delimiter.
  const [hint = '', named] = /^"?sep=(.)"?.*/i.exec(text) ?? [];
  let best: { csv: Csv; fit: number } | undefined;
  let failure: CsvError | undefined;
  for (const delimiter of named ? [named] : DELIMITERS) {
    try {
      const rows = split(text.slice(hint.length), delimiter);
      const fit = regularity(rows);
      if (!best || fit > best.fit) best = { csv: { delimiter, rows }, fit };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      failure ??= error;
    }
  }
  if (best && (best.fit > 0 || !failure)) return best.csv;
  throw new UsageError(`${file} is not valid CSV (${failure?.message}). Close the quote, or save the file again.`);
}

export function countFilled({ cells }: CsvRow): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

function split(text: string, delimiter: string, ltrim: boolean = false): CsvRow[] {
  const rows: CsvRow[] = [];
  let quoted: boolean[] = [];
  parse(text, {
    delimiter,
    ltrim,
    record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    cast: (cell, { quoting }) => {
      quoted.push(quoting);
      return cell;
    },
    on_record: (cells, { lines }) => {
      rows.push({ line: lines, cells, quoted });
      quoted = [];
      return null;
    },
  });
  // A space before an opening quote has made the quote part of the cell.
  const spaced = rows.some((row) => row.cells.some((cell, index) => !row.quoted[index] && /^ +"/.test(cell)));
  return spaced && !ltrim ? split(text, delimiter, true) : rows.filter((row) => countFilled(row) > 0);
}

function regularity(rows: readonly CsvRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  // The width only breaks a tie.
  return Math.max(0, ...[...counts].map(([width, count]) => (width > 1 ? count - 1 / width : 0)));
}
