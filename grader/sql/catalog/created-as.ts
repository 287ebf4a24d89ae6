import type { Place } from '../../model/errors.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { materialized } from '../../model/types.ts';
import type { Environment } from '../bind/scope.ts';
import { uniqueName } from '../bind/select.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { CreateTable, Name } from '../syntax/ast.ts';

/** A sink as declared. `filled` names the columns that an INSERT gives where it lists none, if not all in order. */
export interface SinkTable extends CreateTable {
  readonly filled?: readonly Name[];
}

/** Gives a `CREATE TABLE … AS` its query's columns. Those that only its own list has come first. */
export function withQueryColumns(table: CreateTable, environment: Environment): SinkTable {
  const { as, place } = table;
  if (!as) return table;
  const refuse = (message: string, at: Place = place): InvalidSubmission =>
    new InvalidSubmission('create-table-as', message, at);
  if (table.temporary) throw refuse('CREATE TABLE … AS cannot make a temporary table. Remove TEMPORARY.');

  const names = new Set<string>();
  const queried = fieldsOf(environment.bindQuery(as.query, environment)).map((field) => {
    const [name, type] = [{ text: uniqueName(field.name, names), place }, materialized(field.type)];
    const declared = table.columns.find((column) => column.name.text === name.text);
    if (declared && 'type' in declared.definition && type.nullable && !declared.definition.type.nullable)
      throw refuse(
        `${name.text} is declared NOT NULL, but the query can give it NULL. ${NO_NULL}`,
        declared.name.place,
      );
    return declared ?? { name, definition: { kind: 'stored', type } as const };
  });
  const added = table.columns.filter((column) => !queried.includes(column));
  const ordered = as.order?.flatMap(({ text }) => queried.filter(({ name }) => name.text === text)) ?? queried;
  if (new Set(ordered).size !== queried.length || (as.order && as.order.length !== queried.length))
    throw refuse(
      `A list of names puts the query's columns in order, so it must name each once: ${[...names].join(', ')}.`,
    );

  for (const key of table.primaryKeys.flatMap(({ columns }) => columns)) {
    const definition = queried.find(({ name }) => name.text === key.text)?.definition;
    if (definition?.kind === 'stored' && definition.type.nullable)
      throw refuse(`${key.text} can be NULL in this query, so it cannot be a key here. ${NO_NULL}`, key.place);
  }
  return { ...table, columns: [...added, ...ordered], filled: queried.map(({ name }) => name) };
}

const NO_NULL = 'Wrap it in COALESCE, or declare the table first and then INSERT INTO it.';
