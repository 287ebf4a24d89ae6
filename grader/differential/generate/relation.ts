import { total } from '../../model/arrays.ts';
import type { Dice } from './dice.ts';
import { type Fragment, list, type Sql, sql } from './sql.ts';

export type FlatType = 'int' | 'bigint' | 'decimal' | 'double' | 'text' | 'time' | 'boolean';

/** As a table declares them. To all but its own functions, `json` is no text. */
export const NESTED_TYPES = {
  array: 'ARRAY<STRING>',
  map: 'MAP<STRING, INT>',
  multiset: 'MULTISET<STRING>',
  row: 'ROW<town STRING, zip INT>',
  json: 'VARCHAR(2000)',
} as const;

export type NestedType = keyof typeof NESTED_TYPES;

export type FieldType = FlatType | NestedType;

export function isNested(type: FieldType): type is NestedType {
  return type in NESTED_TYPES;
}

export interface Field {
  readonly name: string;
  readonly type: FieldType;
  /** An `arrival` is unique, and rises in the order of the rows. An `id` is one that has lost that order. */
  readonly role?: 'rowtime' | 'proctime' | 'window-start' | 'window-end' | 'arrival' | 'id';
}

/** An expression, with what is known of its values. */
export interface Term extends Omit<Field, 'name'> {
  readonly sql: Sql;
}

/** A table, or a query over other relations. */
export interface Relation {
  readonly sql: Sql;
  readonly isTable: boolean;
  readonly fields: readonly Field[];
  readonly updating: boolean;
  readonly key?: readonly string[];
  readonly tables: readonly string[];
  /** The order of its changes within one event follows Flink's hash tables, or a race between two paths. */
  readonly shuffled: boolean;
  /** An order-sensitive operator has seen shuffled changes, so only each event's net effect is deterministic. */
  readonly netOnly: boolean;
}

/** What an operator may use while it writes its SQL. */
export interface Context {
  readonly dice: Dice;
  /** Set for a near miss: an operator then takes an input that it needs to be insert-only, or timed, as it is. */
  readonly careless: boolean;
  freshName(prefix: string): string;
  /** A relation in a FROM clause: a subquery, a CTE or a view. */
  from(relation: Relation): Sql;
  /** The same where Flink needs a name. */
  named(relation: Relation): Sql;
  /** A second input that passes a test. It mostly reads other tables than the first. */
  other(first: Relation, test?: (relation: Relation) => boolean): Relation | undefined;
}

/** Writes a query over a relation, or declines where it does not apply. */
export type Operator = (input: Relation, context: Context) => Relation | undefined;

interface Traits {
  readonly updating?: boolean;
  readonly key?: readonly string[] | undefined;
  readonly shuffles?: boolean;
  readonly orderSensitive?: boolean;
}

export function derive(
  inputs: readonly Relation[],
  query: Sql,
  fields: readonly Field[],
  traits: Traits = {},
): Relation {
  const tables = inputs.flatMap((input) => input.tables);
  const racing = new Set(tables).size < total(inputs, (input) => new Set(input.tables).size);
  const seesShuffled = racing || inputs.some((input) => input.shuffled);
  return {
    sql: query,
    isTable: false,
    fields,
    updating: traits.updating ?? inputs.some((input) => input.updating),
    key: traits.key?.every((name) => fields.some((field) => field.name === name)) ? traits.key : undefined,
    tables,
    shuffled: seesShuffled || traits.shuffles === true,
    netOnly: inputs.some((input) => input.netOnly) || (seesShuffled && traits.orderSensitive === true),
  };
}

export function sharesTables(a: Relation, b: Relation): boolean {
  return a.tables.some((table) => b.tables.includes(table));
}

export function withRole({ fields }: Relation, role: Field['role']): Field | undefined {
  return fields.find((field) => field.role === role);
}

/** The column that a time-based operator would go by. */
export function eventTime(input: Relation, { careless }: Context): Field | undefined {
  if (careless) return withRole(input, 'rowtime') ?? values(input).find((field) => field.type === 'time');
  return input.updating ? undefined : withRole(input, 'rowtime');
}

/** The fields that can be read: processing time is the real clock on Flink. */
export function values({ fields }: Pick<Relation, 'fields'>): Field[] {
  return fields.filter((field) => field.role !== 'proctime');
}

/** Those that have an order. */
export function sortable(input: Pick<Relation, 'fields'>): Field[] {
  return values(input).filter(({ type }) => type !== 'map' && type !== 'multiset');
}

/** The fields that make good keys, because their values repeat. */
export function groupable(input: Pick<Relation, 'fields'>): Field[] {
  return input.fields.filter(
    ({ type, role }) => !role && ['int', 'bigint', 'text', 'boolean', 'array', 'row'].includes(type),
  );
}

/** The field after an operator that keeps neither time attributes nor the order of rows. */
export function plain({ name, type, role }: Field): Field {
  return role === 'arrival' || role === 'id' ? { name, type, role: 'id' } : { name, type };
}

export function names(fields: readonly Field[]): string[] {
  return fields.map((field) => field.name);
}

export function columnList(fields: readonly Field[]): string {
  return names(fields).join(', ');
}

export function qualified(alias: string, field: Field): Field {
  return { ...field, name: `${alias}.${field.name}` };
}

export function termOf({ name, ...field }: Field): Term {
  return { ...field, sql: sql`${name}` };
}

export interface SelectList {
  readonly items: Sql;
  readonly fields: readonly Field[];
}

/** Fields keep their names where they can, and the rest get new ones. */
export function selectList(context: Context, columns: readonly (Field | Term)[]): SelectList {
  const fields: Field[] = [];
  const items = columns.map((column): Fragment => {
    const own = 'name' in column ? column.name.replace(/^.*\./, '') : undefined;
    const name = own && !names(fields).includes(own) ? own : context.freshName('c');
    const text = 'name' in column ? column.name : column.sql;
    fields.push({ name, type: column.type, ...(column.role && { role: column.role }) });
    return name === own ? text : sql`${text} AS ${name}`;
  });
  return { items: list(items), fields };
}

export function clause(keyword: string, parts: readonly Fragment[], separator: string = ', '): Sql {
  return parts.length > 0 ? sql` ${keyword} ${list(parts, separator)}` : sql``;
}
