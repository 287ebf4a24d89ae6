import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import type { JoinType } from '../../model/plan-summary.ts';
import { isTimestamp, withNullable } from '../../model/types.ts';
import { call } from '../expressions/calls.ts';
import { type Expr, replaceColumns } from '../expressions/expr.ts';
import { conjuncts, isCall } from '../expressions/simplify.ts';
import { select } from '../logical/build.ts';
import { define, nullable, padsLeft, padsRight, ref } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { Join } from '../logical/relations/join.ts';
import { correlationOf, fieldsOf } from '../logical/traverse.ts';
import type * as ast from '../syntax/ast.ts';
import { decorrelate } from './decorrelate.ts';
import { bindCondition, bindExpression, contains } from './expression.ts';
import type { TtlHints } from './hints.ts';
import { withScanOptions } from './hints.ts';
import { asLateralTopN } from './lateral-top-n.ts';
import { bindMatch } from './match.ts';
import { type Environment, type NamedExpr, resolveColumn, type Scope, scopeOf } from './scope.ts';
import { bindFilter } from './subqueries.ts';
import { bindUnnest, joinUnnest } from './unnest.ts';
import { bindWindowFunction } from './window-function.ts';

export interface From {
  readonly relation: Relation;
  readonly scope: Scope;
  /** The name by which a hint knows it. A join has none. */
  readonly name?: string | undefined;
}

export function bindFrom(item: ast.FromItem, environment: Environment, hints: TtlHints): From {
  if ('asOf' in item && item.asOf) {
    const message =
      'FOR SYSTEM_TIME AS OF belongs on the right side of a JOIN. Put the stream of facts first, and join this table to it.';
    throw new InvalidSubmission('temporal-join-side', message, item.place);
  }
  return bindItem(item, environment, hints);
}

/** The relation under fresh ids, so that a view can be joined to itself. */
export function renamed(relation: Relation, columns: readonly ast.Name[] | undefined, place: Place): Relation {
  const fields = fieldsOf(relation);
  if (columns && columns.length !== fields.length) {
    const message = `This list names ${columns.length} columns, but the query has ${fields.length}. Name each one once.`;
    throw new InvalidSubmission('column-count', message, place);
  }
  const items = fields.map((field, i) => define(columns?.[i]?.text ?? field.name, ref(field)));
  return select(relation, items);
}

function bindItem(item: ast.FromItem, environment: Environment, hints: TtlHints): From {
  if (item.kind === 'unsupported') throw unsupported(item.feature, item.place);
  if (item.kind === 'join') return bindJoin(item, environment, hints);
  const found = relationOf(item, environment, hints);
  const relation = renamed(found, item.alias?.columns, item.place);
  const table = item.kind === 'table' ? item.path.at(-1) : undefined;
  const name = item.alias?.name.text ?? table;
  return { relation, name, scope: scopeOf({ name, hides: table, fields: fieldsOf(relation) }, environment.outer) };
}

function relationOf(
  item: Exclude<ast.FromItem, ast.Join | ast.UnsupportedSyntax>,
  environment: Environment,
  hints: TtlHints,
): Relation {
  switch (item.kind) {
    case 'table':
      return withScanOptions(
        environment.resolve(item.path, item.place),
        item.hints.flatMap(({ name, options }) => (name === 'OPTIONS' ? options : [])),
      );
    case 'derived':
      return environment.bindQuery(item.query, environment);
    case 'unnest':
      return bindUnnest(item, environment);
    case 'table-function':
      return bindWindowFunction(item, environment);
    case 'match': {
      const { relation, scope } = bindFrom(item.input, environment, hints);
      return bindMatch(item, relation, scope);
    }
  }
}

function bindJoin(node: ast.Join, environment: Environment, hints: TtlHints): From {
  const { place } = node;
  const type: JoinType = node.type === 'cross' || node.type === 'comma' ? 'inner' : node.type;
  checkCondition(node);
  const left = bindFrom(node.left, environment, hints);
  const lateral = node.right.kind === 'unnest' || (node.right.kind === 'derived' && node.right.lateral);
  const right = bindItem(node.right, lateral ? { ...environment, outer: left.scope } : environment, hints);
  const inside = joinScopes(left.scope, right.scope, [], place);
  const shared = sharedColumns(node, left.scope, right.scope);
  const scope = joinScopes(padded(left.scope, padsLeft(type)), padded(right.scope, padsRight(type)), shared, place);

  const asOf = 'asOf' in node.right && node.right.asOf && bindAsOf(node.right.asOf, left, right, inside);
  let join: Join = {
    kind: 'join',
    type,
    left: left.relation,
    right: right.relation,
    conditions: shared.map((name) =>
      call(
        '=',
        [left, right].map((side) => columnOf(side.scope, name, place)),
        place,
      ),
    ),
    ...(asOf ? { asOf } : { ttl: [hints.of(left.name), hints.of(right.name)] }),
    place,
  };
  if (asOf && padsLeft(type)) {
    const message = `A temporal join is inner or LEFT, never ${type.toUpperCase()}: it looks up a version for each row of its left side.`;
    throw new InvalidSubmission('temporal-join-type', message, place);
  }
  if (lateral && correlationOf(right.relation).size > 0) {
    const hasSubquery = node.on && contains(node.on, ({ kind }) => kind === 'subquery');
    const on = node.on && !hasSubquery ? conjuncts(bindCondition(node.on, { scope: inside, clause: 'ON' })) : [];
    const whole = { ...join, conditions: [...join.conditions, ...on] };
    const single = !hasSubquery && (joinUnnest(whole) ?? asLateralTopN(whole));
    if (single) return { relation: single, scope };
    if (padsLeft(type) || asOf) throw unsupported('this kind of LATERAL join', place);
    const { relation, conditions, staysCorrelated } = decorrelate(right.relation, left.relation, place);
    join = {
      ...join,
      right: relation,
      conditions: [...join.conditions, ...conditions],
      staysCorrelated,
      wasLateral: true,
    };
  }

  if (!node.on) return { relation: join, scope };
  if (type === 'inner' && !asOf && contains(node.on, ({ kind }) => kind === 'subquery')) {
    return { relation: bindFilter(join, node.on, { scope: inside, clause: 'ON' }, environment), scope };
  }
  const on = conjuncts(bindCondition(node.on, { scope: inside, clause: 'ON' }));
  const conditions = [
    ...join.conditions,
    ...(asOf ? on : on.map((condition) => keptNullSafe(condition, on.length === 1))),
  ];
  return { relation: { ...join, conditions }, scope };
}

/** Among other conditions, a null-safe key that has no NULL on one side becomes a plain one. Any other stays. */
function keptNullSafe(condition: Expr, isAlone: boolean): Expr {
  if (!isCall(condition, 'IS NOT DISTINCT FROM') || condition.args.some(({ kind }) => kind === 'literal'))
    return condition;
  return isAlone || condition.args.every(({ type }) => type.nullable) ? { ...condition, opaque: true } : condition;
}

function checkCondition({ type, natural, on, using, place }: ast.Join): void {
  const [given, needed] = [on !== undefined || using !== undefined, !natural && type !== 'cross' && type !== 'comma'];
  if (given === needed) return;
  const message = needed
    ? 'This JOIN needs a condition: add ON or USING. To pair every row with every other, write CROSS JOIN.'
    : 'A CROSS or NATURAL join takes no ON or USING. Write a plain JOIN.';
  throw new InvalidSubmission('join-condition', message, place);
}

function bindAsOf(node: ast.Expression, left: From, right: From, scope: Scope): Field {
  const leftFields = fieldsOf(left.relation);
  const onLeft =
    node.kind === 'column' && node.path.length === 1 && leftFields.some(({ name }) => name === node.path[0]);
  const expr = bindExpression(node, { scope: onLeft ? left.scope : scope, clause: 'FOR SYSTEM_TIME AS OF' });
  const isNamed = ({ id }: Field): boolean => expr.kind === 'column' && id === expr.index;
  const field = leftFields.find(isNamed);
  if (field?.type.timeAttribute) return field;
  // Processing time is the same on both sides, so a lookup table's own serves too.
  const own = fieldsOf(right.relation).find(isNamed);
  if (own?.type.timeAttribute === 'proctime') return own;
  const problem =
    expr.kind !== 'column'
      ? 'This is an expression, and it must be a bare column.'
      : field
        ? `${field.name} is ${isTimestamp(field.type) ? 'a plain timestamp' : 'no timestamp'}, with no watermark.`
        : "This column is the versioned table's own time, which says when a version begins.";
  throw new InvalidSubmission(
    'temporal-join-time',
    `FOR SYSTEM_TIME AS OF needs a time attribute of the join's left side: the moment at which each of its rows looks. ${problem} ` +
      "Use the left side's watermarked column.",
    node.place,
  );
}

function sharedColumns(node: ast.Join, left: Scope, right: Scope): string[] {
  if (!node.natural) return node.using?.map(({ text }) => text) ?? [];
  return left.visible.map(({ name }) => name).filter((name) => right.visible.some((other) => other.name === name));
}

function columnOf(scope: Scope, name: string, place: Place): Expr {
  return resolveColumn({ ...scope, outer: undefined }, [name], place);
}

/** The scope above an outer join that may fill this side with NULLs. */
function padded(scope: Scope, pads: boolean): Scope {
  if (!pads) return scope;
  const loosen = (expr: Expr): Expr => ({ ...expr, type: withNullable(expr.type, true) });
  return {
    ...scope,
    sources: scope.sources.map((source) => ({ ...source, fields: source.fields.map(nullable) })),
    visible: scope.visible.map(({ name, expr }) => ({ name, expr: loosen(replaceColumns(expr, loosen)) })),
  };
}

function joinScopes(left: Scope, right: Scope, shared: readonly string[], place: Place): Scope {
  const repeated = right.sources.filter(({ name }) => name && left.sources.some((other) => other.name === name));
  if (repeated.length > 0) {
    const message = `Two tables in FROM are called ${at(repeated, 0).name}. Give each its own alias.`;
    throw new InvalidSubmission('duplicate-table', message, place);
  }
  const merged: NamedExpr[] = shared.map((name) => ({
    name,
    expr: call('COALESCE', [columnOf(left, name, place), columnOf(right, name, place)], place),
  }));
  const others = [...left.visible, ...right.visible].filter(({ name }) => !shared.includes(name));
  return { sources: [...left.sources, ...right.sources], visible: [...merged, ...others], outer: left.outer };
}
