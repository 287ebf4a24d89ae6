import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Table } from '../model/table.ts';
import { isText } from '../model/types.ts';
import { type CsvRow, parseCsv } from './csv.ts';
import { type Content, decodeWhole } from './decode.ts';
import { type YamlContent, YamlNode } from './yaml-node.ts';

/**
 * Each row of a CSV file as the event that a spec would hold, so that both forms have one reader and the same messages.
 * With several tables, a `table` column says whose row it is. A `kind` or `op` column may give its kind. An empty cell
 * is NULL, and `""` is empty text.
 */
export function csvEventNodes(content: Content, file: string, tables: readonly Table[]): YamlNode[] {
  const [header, ...rows] = parseCsv(file, decodeWhole(content, file)).rows;
  const stored = [...new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)))];
  if (!header) throw new UsageError(`${file} is empty. Start it with a header, such as ${stored.join(',')}.`);
  const { names, tableAt, kindAt } = readHeader(header, file, stored);
  if (tableAt < 0 && tables.length > 1) {
    const choice = tables.map(({ name }) => name).join(' or ');
    throw new UsageError(`${file}:${header.line}: Add a \`table\` column, which says ${choice} in each row.`);
  }

  return rows.map(({ line, cells, quoted }) => {
    const source = { file, placeOf: (index: number) => ({ line, column: index + 1 }) };
    const node = (index: number, inside: YamlContent): YamlNode => new YamlNode(source, index, inside);
    const scalar = (index: number, text: string): YamlNode =>
      node(index, { type: 'scalar', text, value: text === '' && !quoted[index] ? null : text });
    const map = (entries: readonly (readonly [string, YamlNode])[]): YamlNode =>
      node(0, { type: 'map', entries: entries.map(([name, value]) => ({ name, key: value, value })) });
    const cellAt = (index: number): string => (quoted[index] ? cells[index] : cells[index]?.trim()) ?? '';

    const stray = cells.findIndex((cell, index) => !names[index] && cell.trim() !== '');
    if (stray >= 0) scalar(stray, '').fail('This cell has no heading. Text that holds a comma needs quotes.');
    const named = tableAt < 0 ? (tables[0]?.name ?? '') : cellAt(tableAt).trim();
    const table = tables.find(({ name }) => name.toLowerCase() === named.toLowerCase());
    const values = names.flatMap((name, index) => {
      const own = table?.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
      // The columns of the other tables are empty in this row.
      if (index === tableAt || index === kindAt || (!own && cellAt(index) === '')) return [];
      // A program that quotes every cell writes a missing number as "".
      const missing = cellAt(index) === '' && own && !isText(own.type);
      return [[own?.name ?? name, missing ? node(index, NULL) : scalar(index, cellAt(index))] as const];
    });
    const kind = cellAt(kindAt).trim().toUpperCase();
    return map([
      ['table', scalar(Math.max(0, tableAt), table?.name ?? named)],
      ['row', map(values)],
      ...(kind ? [['kind', scalar(kindAt, kind)] as const] : []),
    ]);
  });
}

const NULL: YamlContent = { type: 'scalar', text: '', value: null };

function readHeader(
  { line, cells }: CsvRow,
  file: string,
  stored: readonly string[],
): { names: string[]; tableAt: number; kindAt: number } {
  const names = cells.map((cell) => cell.trim());
  const lower = names.map((name) => name.toLowerCase());
  const isStored = (name: string): boolean => stored.some((column) => column.toLowerCase() === name);
  // A table's own column of such a name comes first.
  const find = (...words: string[]): number => lower.findIndex((name) => words.includes(name) && !isStored(name));
  const [tableAt, kindAt] = [find('table'), find('kind', 'op')];
  for (const [index, name] of lower.entries()) {
    const heading = `${file}:${line}:${index + 1}: The heading \`${names[index]?.slice(0, 60)}\``;
    if (name === '' || index === tableAt || index === kindAt) continue;
    if (!isStored(name)) throw new UsageError(`${heading} is no column of the input. ${suggest(name, stored)}`);
    if (lower.indexOf(name) < index) throw new UsageError(`${heading} stands twice. Remove one.`);
  }
  return { names, tableAt, kindAt };
}
