// Rules that simplify expressions, by themselves or by what is known of their input.

import { digest, type Expr, type LiteralExpr, replaceColumns } from '../../expressions/expr.ts';
import { and, conjuncts, type Given, simplify, simplifyCondition, TRUE } from '../../expressions/simplify.ts';
import { empty, filter, project, trim } from '../../logical/build.ts';
import { keep } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Filter } from '../../logical/relations/filter.ts';
import type { Join } from '../../logical/relations/join.ts';
import { fieldsOf, isIdentity, readBy } from '../../logical/traverse.ts';
import { constantsIn } from '../metadata/constants.ts';
import { factsOf } from '../metadata/facts.ts';
import type { Rule } from '../rewrite.ts';

export function simplifyAll(conditions: readonly Expr[], given: Given = { evaluates: false }): Expr[] {
  return conjuncts(simplifyCondition(and(conditions) ?? TRUE, given));
}

/** Whether two lists have the same conditions, in any order. */
export function sameConditions(a: readonly Expr[], b: readonly Expr[]): boolean {
  const known = new Set(a.map(digest));
  return a.length === b.length && b.every((condition) => known.has(digest(condition)));
}

export function neverHold(conditions: readonly Expr[]): boolean {
  return conditions.some(({ kind }) => kind === 'literal');
}

/** A filter of simplified conditions, which is empty if they turn out never to hold. */
export function filtered(input: Relation, conditions: readonly Expr[], place?: Filter['place']): Relation {
  const simplified = simplifyAll(conditions);
  return neverHold(simplified) && !neverHold(conditions) ? empty(fieldsOf(input)) : filter(input, simplified, place);
}

function withConditions(relation: Filter | Join, conditions: readonly Expr[]): Relation | undefined {
  if (relation.kind === 'filter' && neverHold(conditions)) return empty(fieldsOf(relation));
  if (sameConditions(relation.conditions, conditions)) return undefined;
  return relation.kind === 'filter' ? filter(relation.input, conditions, relation.place) : { ...relation, conditions };
}

function withConstants(expr: Expr, constants: ReadonlyMap<number, LiteralExpr>): Expr {
  return constants.size === 0 ? expr : replaceColumns(expr, (used) => constants.get(used.index) ?? used);
}

function reduced(conditions: readonly Expr[], facts: readonly Expr[]): Expr[] {
  const constants = constantsIn(facts);
  return simplifyAll(
    conditions.map((condition) => withConstants(condition, constants)),
    { facts },
  );
}

export const simplifyConditions: Rule = (relation) =>
  relation.kind === 'filter' || relation.kind === 'join'
    ? withConditions(relation, simplifyAll(relation.conditions))
    : undefined;

export const reduceFilter: Rule = (relation) =>
  relation.kind === 'filter'
    ? withConditions(relation, reduced(relation.conditions, factsOf(relation.input)))
    : undefined;

export const reduceJoin: Rule = (join) => {
  if (join.kind !== 'join') return undefined;
  const conditions = reduced(join.conditions, [...factsOf(join.left), ...factsOf(join.right)]);
  if (join.asOf?.type.timeAttribute !== 'rowtime') return withConditions(join, conditions);
  // A temporal join keeps its key. If nothing can match, it no longer waits for a version.
  const { asOf: _, ...regular } = join;
  return neverHold(conditions) ? { ...regular, conditions } : undefined;
};

/** An event time stays one even as a constant. */
function constantTime(time: Expr, constants: ReadonlyMap<number, LiteralExpr>): Expr {
  const constant = time.kind === 'column' && time.type.timeAttribute === 'rowtime' && constants.get(time.index);
  return constant ? { ...constant, type: time.type } : time;
}

export const reduceProject: Rule = (relation) => {
  if (relation.kind !== 'project' || relation.isAlias) return undefined;
  const facts = factsOf(relation.input);
  const constants = constantsIn(facts);
  const items = relation.items.map(({ field, expr }) => ({
    field,
    expr: expr.type.timeAttribute ? constantTime(expr, constants) : simplify(withConstants(expr, constants), { facts }),
  }));
  const changed = items.some(({ expr }, i) => digest(expr) !== digest(relation.items[i]?.expr ?? expr));
  return changed ? project(relation.input, items) : undefined;
};

/** A constant need not be a key. One key must remain, since an aggregate without any behaves otherwise. */
export const dropConstantKeys: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate' || aggregate.sets) return undefined;
  const { input, groupWindow } = aggregate;
  if (input.kind !== 'project' || isIdentity(input)) return undefined;
  const constants = constantsIn(factsOf(input));
  const varying = aggregate.keys.filter(({ id }) => !constants.has(id));
  const keys = varying.length > 0 || groupWindow ? varying : aggregate.keys.slice(0, 1);
  if (keys.length === aggregate.keys.length) return undefined;

  const narrower = { ...aggregate, keys };
  const items = fieldsOf(aggregate).map((field) => {
    const constant = keys.includes(field) ? undefined : constants.get(field.id);
    return constant ? { field, expr: constant } : keep(field);
  });
  return project({ ...narrower, input: trim(input, new Set(readBy(narrower))) }, items);
};
