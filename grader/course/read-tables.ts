import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { SourceKind, Table } from '../model/table.ts';
import { type Column, notNull } from '../model/types.ts';
import { checkTable, storedType } from '../sql/tables.ts';
import { MAX_TABLES_OR_COLUMNS } from './limits.ts';
import { readDuration } from './read-values.ts';
import { tidyCode } from './tidy.ts';
import type { YamlEntry, YamlNode } from './yaml-node.ts';

export function readTables(node: YamlNode): Table[] {
  checkNames(node);
  return node.entries().map(readTable);
}

/** The columns that have a type of their own: all but the computed ones. */
export function readColumns(node: YamlNode): Column[] {
  checkNames(node);
  return node.entries().flatMap(({ name, value }) => {
    const type = blame(value, () => storedType(definitionOf(value)));
    return type ? [{ name, type }] : [];
  });
}

export function readKey(node: YamlNode, columns: readonly Column[]): string[] {
  const names = columns.map(({ name }) => name);
  const key: string[] = [];
  for (const item of node.items()) {
    const name = item.text();
    if (!names.includes(name))
      item.fail(`The key names \`${name}\`, which is no stored column. ${suggest(name, names)}`);
    if (key.includes(name)) item.fail(`The key names \`${name}\` twice. Keep one.`);
    key.push(name);
  }
  return key;
}

function readTable({ name, key, value: node }: YamlEntry): Table {
  const columnsNode = node.need('columns');
  const columns = readColumns(columnsNode);
  if (columns.length === 0) columnsNode.fail(`Every column of \`${name}\` is computed. Add one with a type.`);
  const definitions = columnsNode.entries().map(({ name, value }) => ({ name, definition: definitionOf(value) }));

  const source = (node.get('source')?.text() ?? 'append') as SourceKind;
  const keyNode = node.get('primaryKey');
  const primaryKey = keyNode && readKey(keyNode, columns);
  if (source === 'upsert' && !primaryKey) key.fail(`\`${name}\` is an upsert table. Add \`primaryKey: [column]\`.`);

  const table: Table = {
    name,
    source,
    definitions,
    columns: columns.map((column) =>
      primaryKey?.includes(column.name) ? { name: column.name, type: notNull(column.type) } : column,
    ),
    ...(primaryKey && { primaryKey }),
    declaredByStudent: node.get('declaredBy') !== undefined,
  };
  blame(columnsNode, () => checkTable(table));
  const watermarkNode = node.get('watermark');
  return watermarkNode ? withWatermark(table, watermarkNode) : table;
}

function withWatermark(table: Table, node: YamlNode): Table {
  const columnNode = node.need('column');
  const column = columnNode.text();
  const names = table.definitions.map(({ name }) => name);
  if (!names.includes(column)) {
    columnNode.fail(`\`${table.name}\` has no column \`${column}\`. ${suggest(column, names)}`);
  }
  const watermarked = { ...table, watermark: { column, delay: readDuration(node.need('delay')) } };
  blame(columnNode, () => checkTable(watermarked));
  return watermarked;
}

function definitionOf(node: YamlNode): string {
  return tidyCode(node.text(), 'sql');
}

function checkNames(node: YamlNode): void {
  node.entries()[MAX_TABLES_OR_COLUMNS]?.key.fail(`There may be ${MAX_TABLES_OR_COLUMNS} of these at most. Use fewer.`);
  // DuckDB ignores letter case.
  const seen = new Set<string>();
  for (const { name, key } of node.entries()) {
    if (name.trim() === '' || name.includes('\0')) key.fail('This is not a name. Write one such as order_id.');
    if (seen.has(name.toLowerCase())) key.fail(`\`${name}\` differs from another name only in letter case. Rename it.`);
    seen.add(name.toLowerCase());
  }
}

/** What the SQL layer would hold against a student is, in a spec, the author's fault. */
function blame<T>(node: YamlNode, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) node.fail(error.message);
    throw error;
  }
}
