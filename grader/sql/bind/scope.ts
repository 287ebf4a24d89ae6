import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import { STRING, typeName } from '../../model/types.ts';
import { call } from '../expressions/calls.ts';
import { type Expr, literal } from '../expressions/expr.ts';
import { ref } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { Query } from '../syntax/ast.ts';

/** A table in FROM, under the name by which the query knows it. */
export interface Source {
  readonly name: string | undefined;
  /** The table's own name, where an alias hides it. */
  readonly hides?: string | undefined;
  readonly fields: readonly Field[];
}

export interface NamedExpr {
  readonly name: string;
  readonly expr: Expr;
}

/** The names that an expression may use. */
export interface Scope {
  readonly sources: readonly Source[];
  /** What `*` and an unqualified name see: the columns of USING count once. */
  readonly visible: readonly NamedExpr[];
  readonly outer?: Scope | undefined;
  /** The names that the SELECT list gives. They are out of sight, and only explain a refusal. */
  readonly aliases?: readonly string[];
}

/** What a query inherits from the script and the queries around it. */
export interface Environment {
  /** Tables, views and CTEs. */
  readonly resolve: (path: readonly string[], place: Place) => Relation;
  /** Passed along so that the binder's files can import one way, although queries nest. */
  readonly bindQuery: (query: Query, environment: Environment) => Relation;
  readonly outer?: Scope | undefined;
}

export function scopeOf(source: Source, outer?: Scope): Scope {
  return { sources: [source], visible: source.fields.map(named), outer };
}

function named(field: Field): NamedExpr {
  return { name: field.name, expr: ref(field) };
}

/** Whether the qualifiers before a table's name, if any, name Flink's default catalog and database. */
export function isDefaultDatabase(qualifiers: readonly string[]): boolean {
  return qualifiers.every((part, i) => part === ['default_catalog', 'default_database'].at(i - qualifiers.length));
}

function sourceNamed(scope: Scope | undefined, name: string): Source | undefined {
  return scope && (scope.sources.find((source) => source.name === name) ?? sourceNamed(scope.outer, name));
}

function unknownTable(scope: Scope, name: string, place: Place): never {
  const names = scope.sources.flatMap((source) => source.name ?? []);
  const alias = scope.sources.find(({ hides }) => hides === name)?.name;
  const fix = alias ? `It has the alias ${alias} here: use that.` : suggest(name, names);
  throw new InvalidSubmission('unknown-table', `No table in FROM is called ${name}. ${fix}`.trim(), place);
}

/** A path is a column, with or without its table before it, and with or without fields of a ROW behind it. */
export function resolveColumn(scope: Scope, written: readonly string[], place: Place): Expr {
  const [first = '', ...rest] = withoutDatabase(written, 2);
  const [name, ...fields] = rest;
  const source = name === undefined ? undefined : sourceNamed(scope, first);
  if (source && name !== undefined) {
    const columns = source.fields.map(named);
    const found = single(columns, name, scope, place) ?? single(columns.flatMap(fieldsWithin), name, scope, place);
    if (found) return follow(found, fields, place);
    if (!findColumn(scope, first, place)?.type.parts)
      unknownColumn(`${first} has no column ${name}.`, name, columns, place);
  }
  const found = findColumn(scope, first, place);
  if (found && (name === undefined || found.type.kind === 'ROW')) return follow(found, rest, place);
  if (found?.type.parts) {
    const message = `${first} is ${typeName(found.type)}, which has no fields. Pick an item first, as in ${first}[…].`;
    throw new InvalidSubmission('unknown-table', message, place);
  }
  if (name !== undefined) unknownTable(scope, first, place);
  if (scope.aliases?.includes(first)) {
    const message = `${first} is an alias that this SELECT list gives, and Flink knows it only in ORDER BY and QUALIFY. Elsewhere, repeat its expression, or compute it in a subquery first.`;
    throw new InvalidSubmission('unknown-column', message, place);
  }
  return unknownColumn(`No table in FROM has a column ${first}.`, first, scope.visible, place);
}

/** Drops the default catalog and database, where `kept` names follow them. */
function withoutDatabase(path: readonly string[], kept: number): readonly string[] {
  const length = [2, 1].find((n) => path.length >= n + kept && isDefaultDatabase(path.slice(0, n)));
  return path.slice(length ?? 0);
}

/** Failing a column, Flink takes a field of a ROW that has the name. */
function findColumn(scope: Scope | undefined, name: string, place: Place): Expr | undefined {
  if (!scope) return undefined;
  return (
    single(scope.visible, name, scope, place) ??
    single(scope.visible.flatMap(fieldsWithin), name, scope, place) ??
    findColumn(scope.outer, name, place)
  );
}

function follow(expr: Expr, fields: readonly string[], place: Place): Expr {
  return fields.reduce((row, name) => call('.', [row, literal(name, STRING)], place), expr);
}

function fieldsOfRow(expr: Expr): NamedExpr[] {
  const parts = (expr.type.kind === 'ROW' && expr.type.parts) || [];
  return parts.map(({ name }) => ({ name, expr: call('.', [expr, literal(name, STRING)]) }));
}

function fieldsWithin({ expr }: NamedExpr): NamedExpr[] {
  return fieldsOfRow(expr).flatMap((field) => [field, ...fieldsWithin(field)]);
}

function single(columns: readonly NamedExpr[], name: string, scope: Scope, place: Place): Expr | undefined {
  const [first, second] = columns.filter((candidate) => candidate.name === name);
  if (!second) return first?.expr;
  const choices = scope.sources
    .filter((source) => source.name && source.fields.some((field) => field.name === name))
    .map((source) => `${source.name}.${name}`);
  const fix = choices.length > 1 ? `Write ${choices.join(' or ')}.` : 'Give each its own alias.';
  throw new InvalidSubmission('ambiguous-column', `More than one column is called ${name}. ${fix}`, place);
}

/** What `*`, `table.*` or `row.*` stands for. */
export function expandStar(scope: Scope, qualifier: readonly string[], place: Place): readonly NamedExpr[] {
  if (scope.sources.length === 0) {
    throw new InvalidSubmission('missing-from', 'SELECT * needs a table. Add FROM and its name.', place);
  }
  const [table, ...rest] = withoutDatabase(qualifier, 1);
  const source = table === undefined || rest.length > 0 ? undefined : sourceNamed(scope, table);
  if (table !== undefined && !source) {
    const row = rest.length > 0 ? resolveColumn(scope, qualifier, place) : findColumn(scope, table, place);
    return row?.type.kind === 'ROW' ? fieldsOfRow(row) : unknownTable(scope, qualifier.join('.'), place);
  }
  const sources = source ? [source] : scope.sources;
  const columns = sources.map(({ fields }) => fields.map(named));
  for (const own of columns) for (const { name } of own) single(own, name, scope, place);
  return table === undefined ? scope.visible : columns.flat();
}

function unknownColumn(problem: string, name: string, columns: readonly NamedExpr[], place: Place): never {
  const names = [...new Set(columns.map((candidate) => candidate.name))];
  const fix = /^window_(start|end|time)$/.test(name)
    ? 'A window function in FROM adds it, such as TABLE(TUMBLE(TABLE t, DESCRIPTOR(time_column), INTERVAL …)).'
    : suggest(name, names);
  throw new InvalidSubmission('unknown-column', `${problem} ${fix}`.trim(), place);
}
