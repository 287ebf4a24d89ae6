import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import type { Expr } from '../expressions/expr.ts';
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

function findSource(scope: Scope, name: string, place: Place): Source {
  for (let level: Scope | undefined = scope; level; level = level.outer) {
    const source = level.sources.find((candidate) => candidate.name === name);
    if (source) return source;
  }
  const names = scope.sources.flatMap((source) => source.name ?? []);
  const alias = scope.sources.find(({ hides }) => hides === name)?.name;
  const fix = alias ? `It has the alias ${alias} here: use that.` : suggest(name, names);
  throw new InvalidSubmission('unknown-table', `No table in FROM is called ${name}. ${fix}`.trim(), place);
}

export function resolveColumn(scope: Scope, path: readonly string[], place: Place): Expr {
  const [name = '', qualifier] = path.toReversed();
  if (qualifier !== undefined) {
    if (!isDefaultDatabase(path.slice(0, -2))) throw unsupported('a field of a nested column', place);
    const columns = findSource(scope, qualifier, place).fields.map(named);
    return (
      single(columns, name, scope, place) ?? unknownColumn(`${qualifier} has no column ${name}.`, name, columns, place)
    );
  }
  for (let level: Scope | undefined = scope; level; level = level.outer) {
    const found = single(level.visible, name, level, place);
    if (found) return found;
  }
  return unknownColumn(`No table in FROM has a column ${name}.`, name, scope.visible, place);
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

/** What `*` or `table.*` stands for. */
export function expandStar(scope: Scope, qualifier: readonly string[], place: Place): readonly NamedExpr[] {
  if (scope.sources.length === 0) {
    throw new InvalidSubmission('missing-from', 'SELECT * needs a table. Add FROM and its name.', place);
  }
  const table = qualifier.at(-1);
  const sources = table === undefined ? scope.sources : [findSource(scope, table, place)];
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
