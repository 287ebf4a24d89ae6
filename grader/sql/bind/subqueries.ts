import { at } from '../../model/arrays.ts';
import type { Place } from '../../model/errors.ts';
import { call } from '../expressions/calls.ts';
import { columnsOf, type Expr } from '../expressions/expr.ts';
import { conjuncts, TRUE } from '../expressions/simplify.ts';
import { distinct, filter, project, trim } from '../logical/build.ts';
import { define, ref } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import { correlationOf, fieldsOf, hasCorrelate } from '../logical/traverse.ts';
import type { Expression, Subquery } from '../syntax/ast.ts';
import { pullUpCorrelation } from './decorrelate.ts';
import { bindCondition, bindExpression, connect, contains, type Site } from './expression.ts';
import type { Environment } from './scope.ts';
import { aggregateOver, bindSubquery, type JoinStep, joining, valueOfSubquery } from './subquery-value.ts';

/**
 * The subqueries of one clause. Each becomes a join, which waits here until `joinTo`: the input of HAVING or of the
 * SELECT list exists only once all of their aggregates are known.
 */
export class Subqueries {
  readonly #environment: Environment;
  readonly #steps: JoinStep[] = [];

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** The site, with subqueries allowed. `negated` is set for a condition that is one NOT IN. */
  at(site: Site, negated: boolean = false): Site {
    const subquery = (node: Subquery, inner: Site): Expr => {
      const { expr, step } = valueOfSubquery(node, inner, this.#environment, negated);
      this.#steps.push(step);
      return expr;
    };
    return { ...site, subquery };
  }

  /** The conditions of a WHERE or HAVING that remain once IN and EXISTS have become semi and anti joins. */
  conditions(node: Expression, site: Site, input: Relation): Expr[] {
    const parts = splitAnd(node).map((part) => ({ part, test: membershipTest(part) }));
    const isMembership = (inner: Expression): boolean => inner.kind === 'subquery' && inner.form !== 'scalar';
    // One such test under an OR, or a correlation beneath, makes Flink give up semi joins for the whole condition.
    const semi = !hasCorrelate(input) && parts.every(({ part, test }) => test || !contains(part, isMembership));
    const rest = parts.filter(({ test }) => {
      const step = test && ((semi && this.#semiJoin(test, site)) || this.#innerJoin(test, site));
      if (step) this.#steps.push(step);
      return !step;
    });
    return rest.flatMap(({ part, test }) => conjuncts(bindCondition(part, this.at(site, test?.negated))));
  }

  joinTo(input: Relation): Relation {
    return this.#steps.reduce((relation, step) => step(relation), input);
  }

  /** Where only TRUE keeps a row, IN is an inner join with the subquery's distinct rows. */
  #innerJoin({ subquery, negated }: MembershipTest, site: Site): JoinStep | undefined {
    if (negated || subquery.form !== 'in') return undefined;
    const { place } = subquery;
    const bound = bindSubquery(subquery, site, this.#environment);
    const on = subquery.operands.map((node, i) =>
      call('=', [bindExpression(node, this.at(site)), ref(at(fieldsOf(bound), i))], place),
    );
    return joining('inner', distinct(bound, place), on, place);
  }

  #semiJoin({ subquery, negated }: MembershipTest, site: Site): JoinStep | undefined {
    const { place } = subquery;
    const operands = subquery.form === 'in' ? subquery.operands.map((node) => bindExpression(node, this.at(site))) : [];
    const bound = bindSubquery(subquery, site, this.#environment);
    const pulled = !hasCorrelate(bound) && pullUpCorrelation(bound);
    if (!pulled) return undefined;
    const matches = operands.map((operand, i) => {
      const pair = [operand, ref(at(fieldsOf(bound), i))];
      const equal = call('=', pair, place);
      // NOT IN holds only where every comparison is false, and one with NULL is not.
      return negated ? connect('OR', [...pair.map((side) => call('IS NULL', [side])), equal]) : equal;
    });
    const conditions = [...matches, ...pulled.conditions];
    const right =
      subquery.form === 'exists' && correlationOf(bound).size === 0
        ? anyRow(bound, place)
        : trim(pulled.relation, new Set(conditions.flatMap(columnsOf)));
    return (left) => ({ kind: 'join', type: negated ? 'anti' : 'semi', left, right, conditions, place });
  }
}

/** A WHERE, with its subqueries joined. */
export function bindFilter(input: Relation, node: Expression, site: Site, environment: Environment): Relation {
  const subqueries = new Subqueries(environment);
  const conditions = subqueries.conditions(node, site, input);
  return filter(subqueries.joinTo(input), conditions, node.place);
}

interface MembershipTest {
  readonly subquery: Subquery;
  readonly negated: boolean;
}

function membershipTest(node: Expression): MembershipTest | undefined {
  if (node.kind === 'call' && node.name === 'NOT') {
    const inner = membershipTest(at(node.args, 0));
    return inner && { ...inner, negated: !inner.negated };
  }
  if (node.kind === 'call') return countAboveZero(node.name, node.args);
  if (node.kind !== 'subquery') return undefined;
  if (node.form === 'in' || node.form === 'exists') return { subquery: node, negated: false };
  if ('comparison' in node && node.comparison === (node.form === 'some' ? '=' : '<>')) {
    return { subquery: { ...node, form: 'in', operands: [node.operand] }, negated: node.form === 'all' };
  }
  return undefined;
}

/** Flink reads `(SELECT COUNT(*) …) > 0` as EXISTS. */
function countAboveZero(comparison: string, [left, right]: readonly Expression[]): MembershipTest | undefined {
  if (left?.kind !== 'subquery' || left.form !== 'scalar' || right?.kind !== 'literal') return undefined;
  const { query } = left;
  if (query.kind !== 'select' || query.groupBy || query.having || query.items.length !== 1) return undefined;
  const item = at(query.items, 0);
  const count = item.kind === 'expression' && item.expression.kind === 'call' ? item.expression : undefined;
  const counts = count?.name === 'COUNT' && count.star && !count.filter && !count.over;
  if (!counts || !['> 0', '>= 1'].includes(`${comparison} ${right.text}`)) return undefined;
  const rows = { ...query, items: [{ kind: 'expression', expression: right }] } as const;
  return { subquery: { ...left, form: 'exists', query: rows }, negated: false };
}

function splitAnd(node: Expression): readonly Expression[] {
  return node.kind === 'call' && node.name === 'AND' ? node.args.flatMap(splitAnd) : [node];
}

/** One row while the input has any, as Flink plans an EXISTS that does not read the outer row. */
function anyRow(input: Relation, place: Place): Relation {
  const marker = define('i', TRUE);
  const least = aggregateOver(project(input, [marker]), [['MIN', marker.field]], place);
  return filter(least, [call('IS NOT NULL', fieldsOf(least).map(ref))], place);
}
