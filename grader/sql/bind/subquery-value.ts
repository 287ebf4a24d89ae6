import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import type { JoinType } from '../../model/plan-summary.ts';
import { BIGINT, BOOLEAN } from '../../model/types.ts';
import { typeAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { type Expr, literal } from '../expressions/expr.ts';
import { FALSE, TRUE } from '../expressions/simplify.ts';
import { distinct, extend, project } from '../logical/build.ts';
import { define, inline, newField, nullable, ref } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { Aggregate } from '../logical/relations/aggregate.ts';
import { correlationOf, fieldsOf } from '../logical/traverse.ts';
import type { Subquery } from '../syntax/ast.ts';
import { decorrelate } from './decorrelate.ts';
import { bindExpression, connect, contains, type Site } from './expression.ts';
import type { Environment } from './scope.ts';

export type JoinStep = (input: Relation) => Relation;

/** A subquery's value, and the joins that supply the fields in it. */
interface SubqueryValue {
  readonly expr: Expr;
  readonly step: JoinStep;
}

const UNKNOWN = literal(null, BOOLEAN);
const ZERO = literal(0n, BIGINT);

export function bindSubquery(node: Subquery, { scope }: Site, environment: Environment): Relation {
  const relation = environment.bindQuery(node.query, { ...environment, outer: scope });
  const [actual, wanted] = [fieldsOf(relation).length, node.form === 'in' ? node.operands.length : 1];
  if (node.form === 'exists' || actual === wanted) return relation;
  throw new InvalidSubmission(
    'column-count',
    `This subquery must select ${wanted} column(s), but it selects ${actual}.`,
    node.place,
  );
}

/** The joins are those of Calcite's SubQueryRemoveRule, since they decide which changes come out. */
export function valueOfSubquery(node: Subquery, site: Site, environment: Environment, negated: boolean): SubqueryValue {
  const { place } = node;
  if (contains(node, (part) => part.kind === 'call' && part.over !== undefined)) {
    throw unsupported('comparing an OVER call with a subquery by IN, ANY or ALL', place);
  }
  const relation = bindSubquery(node, site, environment);
  if (node.form === 'scalar') return scalar(relation, place);
  if (node.form === 'exists') {
    const marker = define('i', TRUE);
    const step = joining('left', distinct(project(relation, [marker]), place), [], place);
    return { expr: call('IS NOT NULL', [ref(nullable(marker.field))]), step };
  }
  if (correlationOf(relation).size > 0) throw unsupported('a correlated IN, ANY or ALL in this position', place);
  if (node.form === 'in')
    return membership(
      node.operands.map((operand) => bindExpression(operand, site)),
      relation,
      place,
      negated,
    );
  if (!('operand' in node)) throw unsupported('this subquery', place);

  const operand = bindExpression(node.operand, site);
  const comparison = node.form === 'some' ? node.comparison : OPPOSITE[node.comparison];
  if (comparison === undefined || comparison === '<>') throw unsupported('<> ANY and = ALL', place);
  const some =
    comparison === '=' ? membership([operand], relation, place, negated) : someOf(comparison, operand, relation, place);
  return node.form === 'some' ? some : { ...some, expr: call('NOT', [some.expr]) };
}

const OPPOSITE: Readonly<Record<string, string>> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<', '<>': '=' };

/** Aggregates of the whole input. A call with no field is COUNT(*). */
export function aggregateOver(input: Relation, calls: readonly (readonly [string, Field?])[], place: Place): Aggregate {
  const aggregations = calls.map(([name, field]) => {
    const typed = typeAggregate(
      name,
      field && (name !== 'COUNT' || field.type.nullable) ? [ref(field)] : [],
      { distinct: false, mayBeEmpty: true },
      place,
    );
    return { field: newField(name, typed.type), call: { ...typed, distinct: false } };
  });
  return { kind: 'aggregate', input, keys: [], aggregations, place };
}

export function joining(type: JoinType, subquery: Relation, on: readonly Expr[], place: Place): JoinStep {
  return (left) => {
    const { relation, conditions, staysCorrelated } = decorrelate(subquery, left, place);
    return { kind: 'join', type, left, right: relation, conditions: [...conditions, ...on], staysCorrelated, place };
  };
}

function scalar(relation: Relation, place: Place): SubqueryValue {
  const value = at(fieldsOf(relation), 0);
  let [below, expr]: [Relation, Expr] = [relation, ref(value)];
  for (; below.kind === 'project'; below = below.input) expr = inline(expr, below.items);
  const isTotal = below.kind === 'aggregate' && below.keys.length === 0 && !below.groupWindow;

  if (below.kind === 'aggregate' && isTotal && correlationOf(below).size > 0) {
    // An outer row with no match has no group at all, yet its COUNT is 0.
    const padded = below.aggregations.map(({ field, call: { name } }) => {
      const found = ref(nullable(field));
      return { field, expr: name === 'COUNT' ? call('CASE', [call('IS NULL', [found]), ZERO, found]) : found };
    });
    return { expr: inline(expr, padded), step: joining('left', below, [], place) };
  }
  const isSingle = isTotal || (below.kind === 'sort' && below.limit === 1);
  const single = isSingle ? relation : aggregateOver(relation, [['SINGLE_VALUE', value]], place);
  return { expr: ref(nullable(at(fieldsOf(single), 0))), step: joining('left', single, [], place) };
}

function membership(operands: readonly Expr[], relation: Relation, place: Place, negated: boolean): SubqueryValue {
  const values = fieldsOf(relation);
  const marker = define('i', TRUE);
  const on = operands.map((operand, i) => call('=', [operand, ref(at(values, i))], place));
  const matching = joining('left', extend(distinct(relation, place), [marker]), on, place);
  const found = call('IS NOT NULL', [ref(nullable(marker.field))]);
  // For a plain NOT IN, Flink counts the NULLs even where there can be none.
  const countsNulls = [...operands, ...values].some(({ type }) => type.nullable) || (negated && values.length === 1);
  if (!countsNulls) return { expr: found, step: matching };
  if (values.length > 1) throw unsupported('IN with several columns in this position', place);

  const counts = countsOf(relation, place);
  const [all, known = all] = fieldsOf(counts).map(ref) as [Expr, Expr?];
  const isNull = connect(
    'OR',
    operands.map((operand) => call('IS NULL', [operand])),
  );
  const branches = [
    call('=', [all, ZERO]),
    FALSE,
    isNull,
    UNKNOWN,
    found,
    TRUE,
    call('<', [known, all]),
    UNKNOWN,
    FALSE,
  ];
  return { expr: call('CASE', branches), step: (input) => matching(joining('inner', counts, [], place)(input)) };
}

/** Counts the rows, and the values too if they can be NULL. A bare COUNT(*) reads past the subquery's projection. */
function countsOf(subquery: Relation, place: Place): Aggregate {
  const value = at(fieldsOf(subquery), 0);
  if (value.type.nullable) return aggregateOver(subquery, [['COUNT'], ['COUNT', value]], place);
  return aggregateOver(subquery.kind === 'project' ? subquery.input : subquery, [['COUNT']], place);
}

function someOf(comparison: string, operand: Expr, relation: Relation, place: Place): SubqueryValue {
  const value = at(fieldsOf(relation), 0);
  const totals = aggregateOver(
    relation,
    [[comparison.startsWith('<') ? 'MAX' : 'MIN', value], ['COUNT'], ['COUNT', value]],
    place,
  );
  const total = (index: number): Expr => ref(at(fieldsOf(totals), index));
  const holds = call(comparison, [operand, total(0)], place);
  const branches = [call('=', [total(1), ZERO]), FALSE, holds, TRUE, call('>', [total(1), total(2)]), UNKNOWN, holds];
  return { expr: call('CASE', branches), step: joining('inner', totals, [], place) };
}
