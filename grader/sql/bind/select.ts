import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { digest, type Expr } from '../expressions/expr.ts';
import { MAX_COLUMNS, queryTooLarge } from '../limits.ts';
import { distinct, filter, ONE_ROW, project, select as selectOf } from '../logical/build.ts';
import { define, keep, ref } from '../logical/fields.ts';
import type { Field, Item, Ordering, Relation } from '../logical/relation.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Expression, OrderItem, Select } from '../syntax/ast.ts';
import { bindCondition, bindExpression, contains, isAggregateCall, type Site } from './expression.ts';
import { bindFrom, type From } from './from.ts';
import { Grouping } from './grouping.ts';
import { TtlHints } from './hints.ts';
import { OverCalls, orderingOf } from './over.ts';
import { type Environment, expandStar } from './scope.ts';
import { bindFilter, Subqueries } from './subqueries.ts';

/** A query's rows, which may hold further fields for its ORDER BY. */
export interface Sortable {
  readonly relation: Relation;
  readonly outputs: readonly Field[];
  readonly order: readonly Ordering[];
}

/** Binds the clauses in the order in which SQL evaluates them. */
export function bindSelect(select: Select, orderBy: readonly OrderItem[], environment: Environment): Sortable {
  const hints = new TtlHints(select.hints);
  const from = select.from ? bindFrom(select.from, environment, hints) : noTable(environment);
  const scope = { ...from.scope, aliases: aliasesOf(select) };
  let { relation } = from;
  if (select.where) relation = bindFilter(relation, select.where, { scope, clause: 'WHERE' }, environment);

  const grouping = isGrouped(select) ? new Grouping(select, { scope, relation }, environment) : undefined;
  const grouped: Site = { scope, clause: 'OVER', intercept: (node) => grouping?.intercept(node) };
  const [inHaving, inList] = [new Subqueries(environment), new Subqueries(environment)];
  const overCalls = new OverCalls(select, inList.at(grouped));
  const intercept = (node: Expression): Expr | undefined =>
    node.kind === 'call' && node.over ? overCalls.bind(node, node.over) : grouping?.intercept(node);
  const site = inList.at({ scope, clause: 'SELECT', intercept });

  const outputs = bindList(select, site, grouping);
  const having = select.having ? inHaving.conditions(select.having, { ...grouped, clause: 'HAVING' }, relation) : [];
  const byAlias: Site = { ...site, intercept: (node) => aliased(node, outputs) ?? intercept(node) };
  const qualify = select.qualify && bindCondition(select.qualify, { ...byAlias, clause: 'QUALIFY' });
  const items = [...outputs];
  const order = orderBy.map((item) =>
    orderingOf(sortField(item, items, outputs.length, { ...byAlias, clause: 'ORDER BY' }), item),
  );

  if (grouping) relation = grouping.apply(relation, hints.of(from.name));
  relation = inList.joinTo(filter(inHaving.joinTo(relation), having, select.having?.place));
  const windowed = overCalls.apply(relation);
  if (select.qualify && windowed === relation) {
    throw new InvalidSubmission(
      'qualify-without-over',
      'QUALIFY filters on an OVER call. For other conditions, use WHERE.',
      select.qualify.place,
    );
  }
  if (qualify) relation = qualified(windowed, items, qualify, select.qualify?.place);
  else relation = grouping ? selectOf(windowed, items) : project(windowed, items);
  if (select.distinct) {
    if (items.length > outputs.length) {
      throw new InvalidSubmission(
        'order-not-selected',
        'With DISTINCT, ORDER BY can use only what is selected.',
        select.place,
      );
    }
    relation = distinct(relation, select.place, hints.of(from.name));
  }
  hints.refuseUnmatched();
  return { relation, outputs: fieldsOf(relation).slice(0, outputs.length), order };
}

/** Flink computes the condition beside the SELECT list, and then filters on it. */
function qualified(input: Relation, items: readonly Item[], condition: Expr, place: Place | undefined): Relation {
  const test = define('$qualify', condition);
  const kept = filter(project(input, [...items, test]), [ref(test.field)], place);
  return project(
    kept,
    items.map(({ field }) => keep(field)),
  );
}

/** The field that an ORDER BY item names. An expression that is not selected is added to `items`. */
export function sortField({ expression }: OrderItem, items: Item[], outputCount: number, site: Site): Field {
  if (expression.kind === 'literal' && /^\d+$/.test(expression.text) && expression.type === 'number') {
    const position = Number(expression.text);
    if (position >= 1 && position <= outputCount) return at(items, position - 1).field;
    throw new InvalidSubmission(
      'order-position',
      `The query has no column ${position}: it has ${outputCount}.`,
      expression.place,
    );
  }
  const expr = bindExpression(expression, site);
  const item = items.find((candidate) => digest(candidate.expr) === digest(expr)) ?? define('$order', expr);
  if (!items.includes(item)) items.push(item);
  return item.field;
}

function noTable({ outer }: Environment): From {
  return { relation: ONE_ROW, scope: { sources: [], visible: [], outer } };
}

function isGrouped({ groupBy, having, items }: Select): boolean {
  const aggregates = items.some((item) => item.kind === 'expression' && contains(item.expression, isAggregateCall));
  return aggregates || groupBy !== undefined || having !== undefined;
}

/** Those that name something new: in `x AS x`, an unknown x is no alias. */
function aliasesOf({ items }: Select): string[] {
  return items.flatMap((item) => {
    if (item.kind !== 'expression' || !item.alias) return [];
    const { text } = item.alias;
    return contains(item.expression, (node) => node.kind === 'column' && node.path.at(-1) === text) ? [] : text;
  });
}

function aliased(node: Expression, outputs: readonly Item[]): Expr | undefined {
  if (node.kind !== 'column' || node.path.length > 1) return undefined;
  return outputs.find(({ field }) => field.name === node.path[0])?.expr;
}

function bindList({ items, place }: Select, site: Site, grouping: Grouping | undefined): Item[] {
  const names = new Set<string>();
  const outputs = items.flatMap((item) => {
    if (item.kind === 'expression') {
      const { expression, alias } = item;
      const name =
        alias?.text ?? (expression.kind === 'column' ? expression.path.at(-1) : undefined) ?? `EXPR$${names.size}`;
      names.add(name);
      const expr = bindExpression(expression, site);
      if (expr.type.kind !== 'NULL') return [define(name, expr)];
      throw new InvalidSubmission(
        'untyped-null',
        'A bare NULL has no type, so it cannot be a column. Write CAST(NULL AS …).',
        expression.place,
      );
    }
    return expandStar(site.scope, item.qualifier, item.place).map(({ name, expr }) =>
      define(uniqueName(name, names), grouping?.grouped(expr, name, item.place) ?? expr),
    );
  });
  if (outputs.length > MAX_COLUMNS) throw queryTooLarge('columns', MAX_COLUMNS, place);
  return outputs;
}

/** Flink numbers a repeated name: `id`, `id0`, `id1`. The result is added to `taken`. */
export function uniqueName(name: string, taken: Set<string>): string {
  let unique = name;
  for (let attempt = 0; taken.has(unique); attempt++) unique = `${name}${attempt}`;
  taken.add(unique);
  return unique;
}
