import { ROW_KINDS, type RowKind } from '../model/change.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { notNull, TIMESTAMP } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { eventTimeOf } from '../sql/tables.ts';
import { readDuration, readValue } from './read-values.ts';
import type { YamlNode } from './yaml-node.ts';

const WATERMARK = { name: 'watermark', type: notNull(TIMESTAMP) };

export function eventReader(tables: readonly Table[]): (node: YamlNode) => InputEvent {
  const byName = new Map(tables.map((t) => [t.name, { table: t, timeOf: t.watermark && eventTimeOf(t) }]));
  return (node) => {
    const [tableNode, rowNode, kindNode] = [node.get('table'), node.get('row'), node.get('kind')];
    if (kindNode && !rowNode) kindNode.fail('Only a row has a kind. Remove it.');
    const wait = node.get('wait');
    if (wait) {
      (tableNode ?? rowNode ?? node.get('watermark'))?.fail(
        'A wait is an event of its own. Write `{ wait: 2h }` alone.',
      );
      return { type: 'wait', duration: readDuration(wait) };
    }

    const name = node.need('table').text();
    const { table, timeOf } =
      byName.get(name) ??
      node.need('table').fail(`There is no table \`${name}\`. ${suggest(name, [...byName.keys()])}`);
    if (!rowNode) {
      const time = node.need('watermark');
      if (!timeOf) time.fail(`\`${name}\` has no watermark. Give the table one, or remove this event.`);
      return { type: 'watermark', table: name, time: Number(readValue(time, WATERMARK)) };
    }

    const row = readRow(rowNode, table);
    if (timeOf && !hasTime(timeOf, row)) {
      rowNode.fail(`This row has no event time. Give \`${table.watermark?.column}\` a value.`);
    }
    return { type: 'row', table: name, kind: kindNode ? readKind(kindNode, table) : '+I', row };
  };
}

function hasTime(timeOf: (row: Row) => number | null, row: Row): boolean {
  try {
    return timeOf(row) !== null;
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return false;
    throw error;
  }
}

function readKind(node: YamlNode, table: Table): RowKind {
  const kind = node.text() as RowKind;
  if (table.declaredByStudent && (kind === '-D' || kind === '-U')) {
    node.fail(`The student declares \`${table.name}\`, and may declare it append-only. Use only +I and +U.`);
  }
  const allowed = kindsOf(table);
  if (allowed.includes(kind)) return kind;
  const fix = `Use ${allowed.join(' or ')}, or change the table's \`source\`.`;
  return node.fail(`\`${table.name}\` has \`source: ${table.source}\`, which takes no ${kind}. ${fix}`);
}

/** The kinds that a table's events may have. */
export function kindsOf({ source }: Table): readonly RowKind[] {
  if (source === 'append') return ['+I'];
  return source === 'upsert' ? ['+I', '+U', '-D'] : ROW_KINDS;
}

function readRow(node: YamlNode, { name: table, columns }: Table): Row {
  const names = (): string[] => columns.map(({ name }) => name);
  if (node.isList) {
    const items = node.items();
    if (items.length !== columns.length) {
      node.fail(
        `This row has ${items.length} values, but \`${table}\` takes ${columns.length}: ${names().join(', ')}.`,
      );
    }
    return columns.map((column, index) => readValue(items[index] ?? node, column));
  }
  for (const { name, key } of node.entries()) {
    if (!names().includes(name)) key.fail(`\`${table}\` has no stored column \`${name}\`. ${suggest(name, names())}`);
  }
  return columns.map((column) => {
    const value = node.get(column.name);
    if (value) return readValue(value, column);
    return column.type.nullable ? null : node.fail(`\`${column.name}\` cannot be NULL. Add it to this row.`);
  });
}
