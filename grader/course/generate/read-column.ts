import { at } from '../../model/arrays.ts';
import type { Table } from '../../model/table.ts';
import { parseDuration } from '../../model/time.ts';
import { type Column, isTimestamp, notNull, typeName } from '../../model/types.ts';
import { readValue } from '../read-values.ts';
import type { YamlNode } from '../yaml-node.ts';
import { allows, type ColumnName, type ColumnRule, saysWhichValues } from './rules.ts';
import { comparable, holdsIds, idValue } from './values.ts';

/** What is promised of a column, with what is typical of it in the promise's place. */
export function readTypicalColumn(node: YamlNode, column: Column, table: Table, tables: readonly Table[]): ColumnRule {
  const promised = readColumnRule(node, column, table, tables);
  const hint = node.get('typical');
  if (!hint) return promised;
  const typical: ColumnRule = hint.isList
    ? { values: hint.items().map((item) => readValue(item, column)) }
    : readColumnRule(hint, column, table, tables);
  if (!keepsTo(promised, typical, column)) {
    hint.fail(`\`typical\` goes beyond what is promised of \`${column.name}\`. Narrow it, or widen the promise.`);
  }
  return { ...(saysWhichValues(typical) ? typical : promised), nulls: typical.nulls ?? promised.nulls };
}

function keepsTo(promised: ColumnRule, typical: ColumnRule, { type }: Column): boolean {
  if (typical.nulls && !allows(promised, null)) return false;
  if (typical.values?.includes(null) && !allows(promised, null)) return false;
  if (!saysWhichValues(promised) || !saysWhichValues(typical)) return true;
  if (typical.values) return !!(promised.values || promised.range) && typical.values.every((v) => allows(promised, v));
  const ends = typical.range ?? [1, 9999].map((id) => idValue(type, '', id) ?? null);
  return !!promised.range && !typical.references && ends.every((end) => allows(promised, end));
}

export function readColumnRule(node: YamlNode, column: Column, table: Table, tables: readonly Table[]): ColumnRule {
  if (column.name === table.watermark?.column) {
    node.fail(
      'The generator sets the event time itself. Remove this, and steer it with `gaps`, `ties` or `outOfOrder`.',
    );
  }
  const [values, range, references] = [node.get('values'), node.get('range'), node.get('references')];
  const rule: ColumnRule = {
    values: values?.items().map((item) => readValue(item, column)),
    range: range && readRange(range, column),
    unique: node.get('unique')?.boolean(),
    rising: node.get('rising')?.boolean(),
    fresh: node.get('fresh')?.boolean(),
    references: references && readReference(references, column, tables),
    misses: node.get('misses')?.boolean(),
    nulls: node.get('nulls')?.boolean(),
  };
  if ([rule.values, rule.range, rule.fresh, rule.references ?? rule.unique].filter(Boolean).length > 1) {
    node.fail(
      'Keep one of `values`, `range`, `unique`, `fresh` and `references`. Only `unique` may join `references`.',
    );
  }
  if (!rule.unique || references)
    node.get('rising')?.fail('`rising` is about ids. Keep only `unique: true` beside it.');
  if (!references) node.get('misses')?.fail('`misses` is about a foreign key. Add `references`, or remove it.');
  if (rule.nulls && !column.type.nullable) {
    node.need('nulls').fail(`\`${column.name}\` is a key or NOT NULL, so it cannot be NULL. Remove this.`);
  }
  if ((rule.fresh || (rule.unique && !references)) && !holdsIds(column.type)) {
    node.fail(`${typeName(column.type)} cannot hold enough ids. Make \`${column.name}\` INT, BIGINT or STRING.`);
  }
  return rule;
}

/** The item with a name, or an error at `node` that lists the names there are. */
export function named<T extends { readonly name: string }>(
  items: readonly T[],
  name: string,
  node: YamlNode,
  noun: string,
): T {
  return (
    items.find((item) => item.name === name) ??
    node.fail(`\`${name}\` is not a ${noun}. Choose among: ${items.map((item) => item.name).join(', ')}.`)
  );
}

function readRange(node: YamlNode, column: Column): readonly [number | bigint, number | bigint] {
  const ends = node.items().map((item) => (isTimestamp(column.type) ? readOffset(item) : readEnd(item, column)));
  const [min, max] = [at(ends, 0), at(ends, 1)];
  return min <= max ? [min, max] : node.fail('This range is empty. Write the least value first.');
}

function readEnd(node: YamlNode, { name, type }: Column): number | bigint {
  const value = readValue(node, { name, type: notNull(type) });
  if (typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value))) return value;
  return node.fail('A range runs between two numbers or dates. List other values under `values`.');
}

function readOffset(node: YamlNode): number {
  const text = node.text();
  const size = parseDuration(text.replace(/^[-+]/, ''));
  if (size === undefined) node.fail("A timestamp's range is two durations from the event time, such as [-5min, 2h].");
  return text.startsWith('-') ? -size : size;
}

function readReference(node: YamlNode, column: Column, tables: readonly Table[]): ColumnName {
  const [, tableName, columnName] = /^([^.]+)\.(.+)$/.exec(node.text()) ?? [];
  if (!tableName || !columnName) node.fail('Write the table and the column, such as orders.order_id.');
  const table = named(tables, tableName, node, 'table');
  const target = named(table.columns, columnName, node, `stored column of \`${table.name}\``);
  if (!comparable(column.type, target.type)) {
    node.fail(`\`${node.text()}\` is ${typeName(target.type)}. Give \`${column.name}\` that type too.`);
  }
  return { table: table.name, column: target.name };
}
