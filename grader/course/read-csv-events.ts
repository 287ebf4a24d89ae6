import { ROW_KINDS } from '../model/change.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Table } from '../model/table.ts';
import { type DataType, isNumeric, isText } from '../model/types.ts';
import { anyOf } from '../model/words.ts';
import { type CsvRow, parseCsv } from './csv.ts';
import { type Content, decodeWhole } from './decode.ts';
import { type YamlContent, YamlNode } from './yaml-node.ts';

/**
 * Each row of a CSV file as the event that a spec would hold, so that both forms have one reader and the same messages.
 * With several tables, a `table` column says whose row it is. A `kind` or `op` column may give its kind.
 */
export function csvEventNodes(content: Content, file: string, tables: readonly Table[]): YamlNode[] {
  const lines = parseCsv(file, decodeWhole(content, file).replace(/^```\w*$/gm, '')).rows;
  const stored = [...new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)))];
  // A title may stand above the header.
  const start = lines.findIndex(({ cells }) => cells.some((cell) => findName(cell, stored) !== undefined));
  const [header, ...rows] = lines.slice(Math.max(start, 0));
  if (!header) throw new UsageError(`${file} is empty. Start it with a header, such as ${stored.join(',')}.`);
  const { columnsAt, tableAt, kindAt } = readHeader(header, rows, file, stored);
  if (tableAt < 0 && tables.length > 1) {
    const choice = anyOf(tables.map(({ name }) => name));
    throw new UsageError(`${file}:${header.line}: Add a \`table\` column, which says ${choice} in each row.`);
  }
  // A program that quotes every cell has no other way to write NULL.
  const quotesAll = header.quoted.every(Boolean) && rows.every(({ quoted }) => quoted.every(Boolean));

  return rows.map(({ line, cells, quoted }) => {
    const source = { file, placeOf: (index: number) => ({ line, column: index + 1 }) };
    const node = (index: number, inside: YamlContent): YamlNode => new YamlNode(source, index, inside);
    const scalar = (index: number, text: string | null): YamlNode =>
      node(index, { type: 'scalar', text: text ?? '', value: text });
    const map = (entries: readonly (readonly [string, YamlNode])[]): YamlNode =>
      node(0, { type: 'map', entries: entries.map(([name, value]) => ({ name, key: value, value })) });
    const cellAt = (index: number): string => (quoted[index] ? cells[index] : cells[index]?.trim()) ?? '';

    const stray = cells.findIndex((cell, index) => !header.cells[index]?.trim() && cell.trim() !== '');
    if (stray >= 0) scalar(stray, '').fail('This cell has no heading. Text that holds a comma needs quotes.');
    const named = tableAt < 0 ? (tables[0]?.name ?? '') : cellAt(tableAt).trim();
    const table = tables.find(({ name }) => name.toLowerCase() === named.toLowerCase());
    const values = [...columnsAt].flatMap(([name, index]) => {
      const own = table?.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
      // The columns of the other tables are empty in this row.
      if (!own) return cellAt(index) === '' ? [] : [[name, scalar(index, cellAt(index))] as const];
      return [[own.name, scalar(index, textOf(cellAt(index), own.type, !quotesAll && quoted[index]))] as const];
    });
    const kind = cellAt(kindAt).trim().toUpperCase();
    return map([
      ['table', scalar(Math.max(0, tableAt), table?.name ?? named)],
      ['row', map(values)],
      ...(kind ? [['kind', scalar(kindAt, kind)] as const] : []),
    ]);
  });
}

/** An empty cell and `null` are NULL, as in a dbt seed, unless quotes make them text. */
function textOf(cell: string, type: DataType, quoted: boolean | undefined): string | null {
  if (/^(null)?$/i.test(cell) && !(quoted && isText(type))) return null;
  // A comma before three digits could also be one between thousands.
  return isNumeric(type) ? cell.replace(/^([-+]?\d+),(?!\d{3}$)(\d+)$/, '$1.$2') : cell;
}

/** `Order Id` is order_id. */
function findName(heading: string, names: readonly string[]): string | undefined {
  const loose = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');
  return names.find((name) => name === heading.trim()) ?? names.find((name) => loose(name) === loose(heading));
}

function readHeader(
  { line, cells }: CsvRow,
  rows: readonly CsvRow[],
  file: string,
  stored: readonly string[],
): { columnsAt: Map<string, number>; tableAt: number; kindAt: number } {
  const names = cells.map((cell) => findName(cell, stored));
  // A table's own column of such a name comes first.
  const find = (...words: string[]): number => cells.findIndex((cell, index) => !names[index] && findName(cell, words));
  const [tableAt, kindAt] = [find('table'), find('kind', 'op')];
  const complete = stored.every((name) => names.includes(name));
  const columnsAt = new Map<string, number>();
  for (const [index, cell] of cells.entries()) {
    const name = names[index];
    const heading = `${file}:${line}:${index + 1}: The heading \`${cell.trim().slice(0, 60)}\``;
    if (name && columnsAt.has(name)) throw new UsageError(`${heading} stands twice. Remove one.`);
    if (name) columnsAt.set(name, index);
    if (name || cell.trim() === '' || index === tableAt || index === kindAt) continue;
    // A column too many is left out, unless it could be a missing one under another name.
    if (!complete) throw new UsageError(`${heading} is no column of the input. ${suggest(cell.trim(), stored)}`);
    if (rows.some((row) => ROW_KINDS.some((kind) => kind === row.cells[index]?.trim()))) {
      throw new UsageError(`${heading} stands over kinds of change. Name it \`kind\`.`);
    }
  }
  return { columnsAt, tableAt, kindAt };
}
