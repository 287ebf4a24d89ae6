import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import type { Table } from '../../model/table.ts';
import { type Column, dataType, isTimestamp, notNull, typeName } from '../../model/types.ts';
import { bindExpression, type Site } from '../bind/expression.ts';
import type { NamedExpr } from '../bind/scope.ts';
import { call } from '../expressions/calls.ts';
import { column, type Expr, literal } from '../expressions/expr.ts';
import { delayOf } from '../logical/time-offset.ts';
import type { ColumnDefinition, CreateTable, Name } from '../syntax/ast.ts';
import { parseColumnDefinition } from '../syntax/parse.ts';

/** A table's schema, from the spec or from CREATE TABLE. Its expressions read the stored columns by position. */
export interface Definition {
  readonly stored: readonly Column[];
  /** All of them, in order. */
  readonly columns: readonly NamedExpr[];
  readonly primaryKey?: readonly string[] | undefined;
  readonly watermark?: { readonly column: string; readonly value: Expr; readonly delay: number } | undefined;
}

const START: Place = { line: 1, column: 1 };

const definitions = new WeakMap<Table, Definition>();

export function defineSpecTable(table: Table): Definition {
  const known = definitions.get(table);
  if (known) return known;
  const name = (text: string): Name => ({ text, place: START });
  const columns = table.definitions.map((entry) => ({
    name: name(entry.name),
    definition: parseColumnDefinition(entry.definition),
  }));
  const schema = defineColumns(columns, table.primaryKey?.map(name));
  const delay = literal(table.watermark?.delay ?? 0, dataType('INTERVAL_DAY_TIME'));
  const definition = table.watermark
    ? withWatermark(schema, name(table.watermark.column), (time) => call('-', [time, delay]))
    : schema;
  definitions.set(table, definition);
  return definition;
}

export function defineDeclaredTable({ columns, primaryKeys, watermarks }: CreateTable): Definition {
  const [[key, secondKey], [watermark, secondWatermark]] = [primaryKeys, watermarks];
  if (secondKey) {
    throw new InvalidSubmission(
      'primary-key',
      'A table has one PRIMARY KEY. List all of its columns in one clause.',
      secondKey.place,
    );
  }
  if (key && !key.notEnforced) {
    throw new InvalidSubmission(
      'primary-key',
      'Flink does not own the data, so it cannot enforce a key. Add NOT ENFORCED behind it.',
      key.place,
    );
  }
  if (secondWatermark) {
    throw new InvalidSubmission(
      'watermark',
      'A table has one WATERMARK. Remove the other.',
      secondWatermark.column.place,
    );
  }
  const schema = defineColumns(columns, key?.columns);
  if (!watermark) return schema;
  const { expression } = watermark;
  return withWatermark(schema, watermark.column, (time) => {
    const value = bindExpression(expression, siteOf(schema.columns, 'WATERMARK'));
    if (value.type.kind === time.type.kind) return value;
    const fix = `Write it as ${watermark.column.text} - INTERVAL '5' SECOND.`;
    throw new InvalidSubmission(
      'watermark',
      `A watermark is a ${time.type.kind}, but this is ${typeName(value.type)}. ${fix}`,
      expression.place,
    );
  });
}

function siteOf(visible: readonly NamedExpr[], clause: string): Site {
  return { scope: { sources: [], visible }, clause };
}

function defineColumns(
  entries: readonly { readonly name: Name; readonly definition: ColumnDefinition }[],
  key: readonly Name[] | undefined,
): Definition {
  const primaryKey = key?.map(({ text }) => text);
  const stored = entries.flatMap(({ name, definition }, index): Column[] => {
    if (entries.findIndex((other) => other.name.text === name.text) < index) {
      throw new InvalidSubmission(
        'duplicate-column',
        `The column ${name.text} is declared twice. Remove one.`,
        name.place,
      );
    }
    if (definition.kind === 'unsupported') throw unsupported(definition.feature, definition.place);
    if (definition.kind === 'computed') return [];
    return [{ name: name.text, type: primaryKey?.includes(name.text) ? notNull(definition.type) : definition.type }];
  });
  const names = stored.map(({ name }) => name);
  const stray = key?.find(({ text }) => !names.includes(text));
  if (stray) {
    throw new InvalidSubmission(
      'primary-key',
      `The key ${stray.text} is no stored column of the table. ${suggest(stray.text, names)}`,
      stray.place,
    );
  }
  const visible = stored.map(({ name, type }, index) => ({ name, expr: column(index, type) }));
  const columns = entries.map(({ name, definition }) =>
    definition.kind === 'computed'
      ? { name: name.text, expr: bindExpression(definition.expression, siteOf(visible, 'a computed column')) }
      : at(visible, names.indexOf(name.text)),
  );
  return { stored, columns, primaryKey };
}

function withWatermark(schema: Definition, { text, place }: Name, watermarkOf: (time: Expr) => Expr): Definition {
  const time = schema.columns.find(({ name }) => name === text)?.expr;
  if (!time) {
    const names = schema.columns.map(({ name }) => name);
    throw new InvalidSubmission(
      'watermark',
      `The watermark's column ${text} is not in the table. ${suggest(text, names)}`,
      place,
    );
  }
  if (time.type.timeAttribute === 'proctime') {
    throw new InvalidSubmission(
      'watermark',
      `${text} is processing time, which takes no watermark. Name the time at which the event happened.`,
      place,
    );
  }
  if (!isTimestamp(time.type) || time.type.precision > 3) {
    const message = `A watermark needs a column of type TIMESTAMP(3) or TIMESTAMP_LTZ(3), but ${text} is ${typeName(time.type)}.`;
    throw new InvalidSubmission('watermark', message, place);
  }
  const value = watermarkOf(time);
  return { ...schema, watermark: { column: text, value, delay: delayOf(value, time) } };
}
