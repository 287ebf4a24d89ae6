import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import type { Sink } from '../../model/trace.ts';
import { type Column, type DataType, materialized, typeName, withNullable } from '../../model/types.ts';
import { bindExpression } from '../bind/expression.ts';
import { bindQuery } from '../bind/query.ts';
import { uniqueName } from '../bind/select.ts';
import { cast, isAssignable } from '../expressions/cast.ts';
import { type Expr, literal } from '../expressions/expr.ts';
import { select } from '../logical/build.ts';
import { define, ref } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Insert, Query } from '../syntax/ast.ts';
import type { Catalog } from './catalog.ts';
import { checkConnectorKey, optionOf, type SinkKind, sinkKindOf } from './connectors.ts';
import type { SinkTable } from './created-as.ts';
import { defineDeclaredTable } from './definition.ts';

/** A query, and where its changes go. The relation's fields line up with the columns. */
export interface Destination {
  readonly relation: Relation;
  readonly columns: readonly Column[];
  readonly takes: SinkKind;
  readonly sink?: Sink;
  /** Where one column needs a cast for the sink, Flink casts them all, and no time attribute is left. */
  readonly castsAll?: boolean;
  /** The sink's own objections, which come second to a query that it cannot take at all. */
  readonly checkSink?: () => void;
  readonly place: Place;
  /** Of the outermost SELECT, which a WITH clause may put far below `place`. */
  readonly selectPlace: Place;
}

export function bindResult(query: Query, catalog: Catalog, takes: SinkKind): Destination {
  const relation = bindQuery(query, catalog.environment, true);
  const names = new Set<string>();
  const columns = fieldsOf(relation).map(({ name, type }) => ({
    name: uniqueName(name, names),
    type: withNullable(materialized(type), true),
  }));
  return { relation, columns, takes, place: query.place, selectPlace: selectPlace(query) };
}

function selectPlace(query: Query): Place {
  return (query.kind === 'with' ? query.body : query).place;
}

export function bindInsert(insert: Insert, catalog: Catalog): Destination {
  const { place } = insert;
  if (insert.overwrite)
    throw new InvalidSubmission('insert-overwrite', 'A stream cannot overwrite a table. Use INSERT INTO.', place);
  const table = catalog.sink(insert.table.path, insert.table.place);
  const { stored, primaryKey } = defineDeclaredTable(table);
  const virtual = table.columns.filter(({ definition }) => definition.kind === 'metadata' && definition.virtual);
  const columns = stored.filter((column) => !virtual.some(({ name }) => name.text === column.name));
  const names = columns.map(({ name }) => name);
  const stray = insert.columns?.find(({ text }) => !names.includes(text));
  if (stray) {
    throw new InvalidSubmission(
      'unknown-column',
      `${table.name.text} has no column ${stray.text}. ${suggest(stray.text, names)}`,
      stray.place,
    );
  }

  const query = bindQuery(insert.query, catalog.environment, true);
  const fixed = partitionValues(insert, table);
  const listed = (insert.columns ?? table.filled)?.map(({ text }) => text);
  const [fields, targets] = [fieldsOf(query), listed ?? names.filter((name) => !fixed.has(name))];
  if (fields.length !== targets.length) {
    const message = `The query has ${fields.length} columns, and the INSERT takes ${targets.length}: ${targets.join(', ')}. They match by position.`;
    throw new InvalidSubmission('sink-columns', message, place);
  }
  const items = columns.map((column) => {
    const field = targets.includes(column.name) ? at(fields, targets.indexOf(column.name)) : undefined;
    const constant = fixed.get(column.name);
    return define(column.name, constant ? cast(constant, column.type) : valueFor(column, field, place));
  });
  const takes = sinkKindOf(table);
  const connector = optionOf(table, 'connector') ?? '';
  const sink = { table: table.name.text, connector, upsert: takes === 'upsert', ...(primaryKey && { primaryKey }) };
  const castsAll = items.some(({ expr }) => expr.kind === 'call' && !fitsAsItIs(at(expr.args, 0).type, expr.type));
  const checkSink = (): void => checkConnectorKey(table);
  return {
    relation: select(query, items),
    columns,
    takes,
    sink,
    castsAll,
    checkSink,
    place,
    selectPlace: selectPlace(insert.query),
  };
}

/** The constants of `INSERT INTO … PARTITION (day = '2024-03-01')`. */
function partitionValues(
  { partition = [] }: Insert,
  { name: table, partitionKeys = [] }: SinkTable,
): Map<string, Expr> {
  const site = { scope: { sources: [], visible: [] }, clause: 'PARTITION' };
  const values = partition.map(({ name, value }) => {
    if (partitionKeys.some(({ text }) => text === name.text)) return [name.text, bindExpression(value, site)] as const;
    const message = `${table.text} is not partitioned by ${name.text}. Add PARTITIONED BY (${name.text}) to it, or select the value.`;
    throw new InvalidSubmission('sink-columns', message, name.place);
  });
  return new Map(values);
}

function fitsAsItIs(from: DataType, to: DataType): boolean {
  return (to.kind === 'VARCHAR' || to.kind === 'VARBINARY') && from.precision <= to.precision;
}

function valueFor({ name, type }: Column, field: Field | undefined, place: Place): Expr {
  if (!field) {
    if (type.nullable) return literal(null, type);
    throw new InvalidSubmission(
      'sink-columns',
      `The sink's column ${name} is NOT NULL, so the INSERT must give it a value.`,
      place,
    );
  }
  if (isAssignable(field.type, type)) return cast(ref(field), type);
  throw new InvalidSubmission(
    'sink-columns',
    `The sink's column ${name} is ${typeName(type)}, but the query gives it ${field.name}, which is ${typeName(field.type)}. ` +
      'Columns match by position: reorder them, CAST the value, or declare the column so.',
    place,
  );
}
