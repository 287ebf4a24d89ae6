import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { keyColumns } from '../../model/fold.ts';
import { suggest } from '../../model/suggest.ts';
import type { SourceKind, Table } from '../../model/table.ts';
import { type Column, type DataType, isNumeric, isText, isTimestamp, sameType, typeName } from '../../model/types.ts';
import { cast } from '../expressions/cast.ts';
import { column, digest, type Expr, literal, replaceColumns } from '../expressions/expr.ts';
import { isCall, simplify } from '../expressions/simplify.ts';
import { select } from '../logical/build.ts';
import { define, newField, ref } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import type { Scan } from '../logical/relations/scan.ts';
import type { CreateTable } from '../syntax/ast.ts';
import { checkConnectorKey, sourceKindOf } from './connectors.ts';
import { type Definition, defineDeclaredTable, defineSpecTable } from './definition.ts';

/** Builds the relation anew for each use, so that its operators carry that use's place. */
export type TableReader = (place: Place) => Relation;

export function specTable(table: Table): TableReader {
  const values = table.columns.map(({ type }, index) => column(index, type));
  return (place) => scan(table, defineSpecTable(table), table.source, values, place);
}

/** The engine goes by the student's key, watermark and connector. The events keep the spec's columns. */
export function declaredTable(table: Table, statement: CreateTable): TableReader {
  const definition = defineDeclaredTable(statement);
  const values = definition.stored.map((stored) => valueFromEvent(table, stored, statement));
  return (place) => {
    checkConnectorKey(statement);
    return scan(table, definition, sourceKindOf(statement), values, place);
  };
}

/** The README's CREATE TABLE may be pasted above the query, but not changed. */
export function checkRepeatedDeclaration(table: Table, statement: CreateTable): void {
  const [given, pasted] = [defineSpecTable(table), defineDeclaredTable(statement)];
  const facts = ({ columns, primaryKey, watermark }: Definition): Record<string, unknown> => ({
    columns: columns.map(
      ({ name, expr }) => `${name} ${typeName(expr.type)} ${expr.kind === 'column' || digest(simplify(expr))}`,
    ),
    'PRIMARY KEY': primaryKey?.toSorted(),
    WATERMARK: watermark && [watermark.column, watermark.delay],
  });
  const theirs = facts(pasted);
  const [differs] =
    Object.entries(facts(given)).find(([key, fact]) => JSON.stringify(fact) !== JSON.stringify(theirs[key])) ?? [];
  if (!differs) return;
  throw new InvalidSubmission(
    'table-redeclared',
    `The exercise provides the table ${table.name}, and this CREATE TABLE differs from it in its ${differs}. ` +
      'Remove the statement, and use the table as the README shows it.',
    statement.place,
  );
}

function valueFromEvent(table: Table, { name, type }: Column, statement: CreateTable): Expr {
  const entry = statement.columns.find((candidate) => candidate.name.text === name);
  const index = table.columns.findIndex((candidate) => candidate.name === name);
  if (index < 0) {
    if (entry?.definition.kind === 'metadata') throw unsupported(`the METADATA column ${name}`, entry.name.place);
    const names = table.columns.map((candidate) => candidate.name);
    throw new InvalidSubmission(
      'declared-column',
      `The records of ${table.name} have no field ${name}. ${suggest(name, names)}`,
      entry?.name.place,
    );
  }
  const given = at(table.columns, index).type;
  if (!sameType(given, type) && ![isText, isNumeric, isTimestamp].some((test) => test(given) && test(type))) {
    const message = `In the records of ${table.name}, ${name} is ${typeName(given)}, not ${typeName(type)}. Declare it so.`;
    throw new InvalidSubmission('declared-column', message, entry?.name.place);
  }
  // A format reads a text whole, whatever length the column declares.
  return isText(type) ? column(index, type) : cast(column(index, given), type);
}

function asRowtime(type: DataType): DataType {
  return { ...type, precision: 3, timeAttribute: 'rowtime' };
}

/** The source holds the stored columns and the time attributes. Other computed columns are a projection above it. */
function scan(
  table: Table,
  definition: Definition,
  source: SourceKind,
  values: readonly Expr[],
  place: Place,
): Relation {
  const { stored, columns, primaryKey, watermark } = definition;
  const fromEvent = (expr: Expr): Expr => replaceColumns(expr, ({ index }) => at(values, index));
  const held = columns.filter(
    ({ name, expr }) =>
      name === watermark?.column ||
      (watermark && isCall(expr, 'PROCTIME')) ||
      stored.some((candidate) => candidate.name === name),
  );
  const fields = held.map(({ name, expr }) =>
    newField(name, name === watermark?.column ? asRowtime(expr.type) : expr.type),
  );
  const fieldNamed = (name: string): Expr | undefined => fields.filter((field) => field.name === name).map(ref)[0];

  const eventKey = keyColumns(table.columns, table.primaryKey) ?? [];
  const adapts = source !== table.source && table.source !== 'append' && eventKey.length > 0;
  const input: Scan = {
    kind: 'scan',
    fields,
    eventColumns: table.columns,
    eventKey,
    place,
    source: {
      table: table.name,
      source,
      projection: held.map(({ expr }) => (isCall(expr, 'PROCTIME') ? literal(null, expr.type) : fromEvent(expr))),
      ...(primaryKey && { primaryKey }),
      ...(watermark && { watermark: { ...watermark, value: fromEvent(watermark.value) } }),
      ...(adapts && { specKey: eventKey }),
    },
  };
  const overFields = (expr: Expr): Expr =>
    replaceColumns(expr, (used) => fieldNamed(at(stored, used.index).name) ?? used);
  return select(
    input,
    columns.map(({ name, expr }) => define(name, fieldNamed(name) ?? overFields(expr))),
  );
}
