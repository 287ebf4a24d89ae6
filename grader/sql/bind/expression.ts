import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { BOOLEAN, typeName } from '../../model/types.ts';
import { isAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { cast, explicitCast } from '../expressions/cast.ts';
import type { Expr } from '../expressions/expr.ts';
import { FUNCTIONS } from '../expressions/functions/index.ts';
import { bindLiteral } from '../expressions/literals.ts';
import { unknownFunction } from '../expressions/unknown-functions.ts';
import { limitTerms } from '../limits.ts';
import { RANKING_FUNCTIONS } from '../logical/relations/over.ts';
import type { Call, Expression, Subquery } from '../syntax/ast.ts';
import { resolveColumn, type Scope } from './scope.ts';

/** Where an expression stands, and so what it may hold. */
export interface Site {
  readonly scope: Scope;
  /** For messages: "WHERE", "a computed column". */
  readonly clause: string;
  /** Has the first say on each node. Grouping and OVER replace nodes by their own fields. */
  readonly intercept?: (node: Expression) => Expr | undefined;
  /** It is an argument of JSON_OBJECT or JSON_ARRAY. */
  readonly inJson?: boolean;
  readonly subquery?: (node: Subquery, site: Site) => Expr;
}

export const GROUP_WINDOW_FUNCTION: RegExp = /^(TUMBLE|HOP|SESSION)(?:_(START|END|ROWTIME|PROCTIME))?$/;

export function bindExpression(node: Expression, site: Site): Expr {
  const intercepted = site.intercept?.(node);
  if (intercepted) return intercepted;
  switch (node.kind) {
    case 'literal':
    case 'interval':
    case 'keyword':
      return bindLiteral(node);
    case 'column':
      return node.function ? call(node.function, [], node.place) : resolveColumn(site.scope, node.path, node.place);
    case 'cast':
      return explicitCast(bindExpression(node.operand, site), node.type, { try: node.try }, node.place);
    case 'call':
      return limitTerms(bindCall(node, site), node.place);
    case 'subquery':
      if (!site.subquery) throw unsupported(`a subquery in ${site.clause}`, node.place);
      return site.subquery(node, site);
    case 'unsupported':
      throw unsupported(node.feature, node.place);
  }
}

export function bindCondition(node: Expression, site: Site): Expr {
  const expr = bindExpression(node, site);
  if (expr.type.kind === 'BOOLEAN' || expr.type.kind === 'NULL') return cast(expr, BOOLEAN);
  throw new InvalidSubmission(
    'condition-not-boolean',
    `${site.clause} needs a condition, but this is ${typeName(expr.type)}. Compare it with something.`,
    node.place,
  );
}

/** Whether the node, or one within it, passes the test. Subqueries are not entered. */
export function contains(node: Expression, test: (node: Expression) => boolean): boolean {
  return test(node) || operandsOf(node).some((operand) => contains(operand, test));
}

function operandsOf(node: Expression): readonly Expression[] {
  if (node.kind === 'cast') return [node.operand];
  if (node.kind === 'subquery') return 'operands' in node ? node.operands : 'operand' in node ? [node.operand] : [];
  if (node.kind !== 'call') return [];
  const window = node.over ? [...node.over.partitionBy, ...node.over.orderBy.map(({ expression }) => expression)] : [];
  return [...node.args, ...window];
}

export function isAggregateCall(node: Expression): node is Call & { readonly over?: never } {
  return node.kind === 'call' && !node.over && isAggregate(node.name);
}

export function bindAggregateArguments({ name, args, star, place }: Call, site: Site): Expr[] {
  if (name === 'COUNT' && args.length === 0 && !star) {
    throw new InvalidSubmission('wrong-arguments', 'COUNT needs an argument. To count rows, write COUNT(*).', place);
  }
  return args.map((arg) => bindExpression(arg, site));
}

function bindCall(node: Call, site: Site): Expr {
  refuseMisplaced(node, site);
  // Before its arguments, whose faults would only follow from this one.
  if (!FUNCTIONS.has(node.name)) throw unknownFunction(node.name, node.place);
  const [first, ...others] = node.args;
  // Flink compares two written rows field by field, and any others as values, in which NULL matches NULL.
  if (first && isRow(first) && (node.name === '=' || node.name === 'IN') && others.every(isRow)) {
    const matches = others.map((other) => rowsEqual(first, other, site));
    return connect('OR', matches, node.place);
  }
  if (node.name === 'JSON' && !site.inJson) {
    const message = 'JSON() can only stand directly inside JSON_OBJECT or JSON_ARRAY. Elsewhere, use the text itself.';
    throw new InvalidSubmission('json-misplaced', message, node.place);
  }
  const inJson = node.name === 'JSON_OBJECT' || node.name === 'JSON_ARRAY';
  const args = node.args.map((arg) => bindExpression(arg, inJson || site.inJson ? { ...site, inJson } : site));
  return call(node.name, args, node.place);
}

function isRow(node: Expression): node is Call & { readonly name: 'ROW' } {
  return node.kind === 'call' && node.name === 'ROW';
}

function rowsEqual(left: Call, right: Call, site: Site): Expr {
  if (right.args.length !== left.args.length) {
    throw new InvalidSubmission('row-size', `Both sides need ${left.args.length} values here.`, right.place);
  }
  const pairs = left.args.map((arg, i) => [bindExpression(arg, site), bindExpression(at(right.args, i), site)]);
  const equalities = pairs.map((pair) => call('=', pair, left.place));
  return connect('AND', equalities, left.place);
}

export function connect(operator: 'AND' | 'OR', operands: readonly Expr[], place?: Place): Expr {
  return operands.length === 1 ? at(operands, 0) : call(operator, operands, place);
}

/** Whatever belongs to grouping or to OVER has been intercepted by now, if this clause allows it. */
function refuseMisplaced(node: Call, { clause }: Site): void {
  const { name, place } = node;
  if (node.over) {
    const fix = 'Compute it in the SELECT list of a subquery, and use its alias outside.';
    throw new InvalidSubmission('over-misplaced', `${name}() OVER cannot stand in ${clause}. ${fix}`, place);
  }
  if (RANKING_FUNCTIONS.has(name)) {
    throw new InvalidSubmission('over-missing', `${name}() needs OVER (PARTITION BY … ORDER BY …) behind it.`, place);
  }
  if (isAggregate(name) || name === 'GROUPING' || name === 'GROUPING_ID') {
    const fix = clause === 'WHERE' ? 'To filter on an aggregate, use HAVING.' : 'Compute it in a subquery first.';
    throw new InvalidSubmission(
      'aggregate-misplaced',
      `The aggregate ${name} cannot stand in ${clause}. ${fix}`,
      place,
    );
  }
  const window = GROUP_WINDOW_FUNCTION.exec(name)?.[1];
  if (window) {
    const message =
      name === window
        ? `${name}(…) belongs in GROUP BY, or in FROM as a table function. To select its bounds, use ${name}_START and ${name}_END.`
        : `${name} needs a ${window}(…) with the same arguments in GROUP BY.`;
    throw new InvalidSubmission('group-window-misplaced', message, place);
  }
  if (node.distinct || node.filter || node.star) {
    // An unknown function deserves its own message first.
    if (node.star) call(name, [], place);
    throw new InvalidSubmission(
      'not-an-aggregate',
      `${name} is no aggregate, so it takes no DISTINCT, FILTER or *.`,
      place,
    );
  }
}
