import { partition } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { call } from '../expressions/calls.ts';
import { columnsOf, type Expr } from '../expressions/expr.ts';
import { and, conjuncts, simplifyCondition, TRUE } from '../expressions/simplify.ts';
import { distinct, extend, filter, ONE_ROW, project } from '../logical/build.ts';
import { define, idsOf, inline, keep, readsOnly, ref } from '../logical/fields.ts';
import type { Field, Item, Relation } from '../logical/relation.ts';
import { correlationOf, fieldsOf, hasTemporalJoin } from '../logical/traverse.ts';

/** A subquery that no longer reads the outer row, and the conditions on which to join it. */
export interface Decorrelated {
  readonly relation: Relation;
  readonly conditions: readonly Expr[];
  readonly staysCorrelated?: boolean;
}

/** The way of IN and EXISTS: moves the conditions that read the outer row up into the join, if they can move. */
export function pullUpCorrelation(relation: Relation): Decorrelated | undefined {
  if (correlationOf(relation).size === 0) return { relation, conditions: [] };
  const inner = 'input' in relation ? pullUpCorrelation(relation.input) : undefined;
  if (!inner) return undefined;
  const fields = fieldsOf(inner.relation);
  const own = idsOf(fields);
  const carried = (present: readonly Field[]): Field[] => {
    const [needed, ids] = [new Set(inner.conditions.flatMap(columnsOf)), idsOf(present)];
    return fields.filter(({ id }) => needed.has(id) && !ids.has(id));
  };
  if (relation.kind === 'filter') {
    const conditions = conjuncts(simplifyCondition(and(relation.conditions) ?? TRUE, { evaluates: false }));
    const [local, correlated] = partition(conditions, (condition) => readsOnly(condition, own));
    return {
      relation: filter(inner.relation, local, relation.place),
      conditions: [...inner.conditions, ...correlated],
    };
  }
  if (relation.kind === 'project' && relation.items.every(({ expr }) => readsOnly(expr, own))) {
    return {
      ...inner,
      relation: project(inner.relation, [...relation.items, ...carried(fieldsOf(relation)).map(keep)]),
    };
  }
  const isEquality = (expr: Expr): boolean => expr.kind === 'call' && expr.name === '=';
  if (relation.kind === 'aggregate' && !relation.sets && inner.conditions.every(isEquality)) {
    return {
      ...inner,
      relation: { ...relation, input: inner.relation, keys: [...relation.keys, ...carried(relation.keys)] },
    };
  }
  return undefined;
}

/** A subquery that carries, in fields of its own, the outer values that each of its rows belongs to. */
interface Carrying {
  readonly relation: Relation;
  readonly links: readonly { readonly outer: Field; readonly inner: Field }[];
}

/** The general way, as Calcite does it: every aggregate in the subquery is also grouped by the outer values. */
export function decorrelate(subquery: Relation, outer: Relation, place: Place): Decorrelated {
  const ids = correlationOf(subquery);
  const outerFields = fieldsOf(outer).filter(({ id }) => ids.has(id));
  if (outerFields.length < ids.size) throw unsupported('a subquery that reads a column from two levels up', place);

  const localize = ({ links }: Carrying, expr: Expr): Expr =>
    inline(
      expr,
      links.map((link) => ({ field: link.outer, expr: ref(link.inner) })),
    );

  /** Takes the outer values that `exprs` read from their equalities, or else from the outer query's distinct rows. */
  const supply = (input: Carrying, exprs: readonly Expr[], equalities: readonly Expr[]): Carrying => {
    const read = new Set(exprs.flatMap(columnsOf));
    const missing = outerFields.filter(({ id }) => read.has(id) && !input.links.some((link) => link.outer.id === id));
    if (missing.length > 0 && input.relation.kind === 'values') {
      const message =
        'Flink cannot plan a subquery that reads the outer row and has no table. Compute the value in the SELECT list.';
      throw new InvalidSubmission('correlated-subquery', message, place);
    }
    const own = idsOf(fieldsOf(input.relation));
    const equal = missing.flatMap((field) => {
      const expr = equalTo(field, equalities, own);
      return expr ? [{ outer: field, item: define(field.name, expr) }] : [];
    });
    const found = equal.length === missing.length;
    const supplied = found ? equal : missing.map((field) => ({ outer: field, item: define(field.name, ref(field)) }));
    const items: Item[] = supplied.map(({ item }) => item);
    const relation: Relation = found
      ? extend(input.relation, items)
      : {
          kind: 'join',
          type: 'inner',
          left: input.relation,
          right: distinct(project(outer, items), place),
          conditions: [],
          place,
        };
    return {
      relation,
      links: [...input.links, ...supplied.map((link) => ({ outer: link.outer, inner: link.item.field }))],
    };
  };

  const rewrite = (relation: Relation): Carrying => {
    if (correlationOf(relation).size === 0) return { relation, links: [] };
    switch (relation.kind) {
      case 'filter': {
        const input = supply(rewrite(relation.input), relation.conditions, relation.conditions);
        const conditions = relation.conditions.map((condition) => localize(input, condition));
        return { ...input, relation: filter(input.relation, conditions, relation.place) };
      }
      case 'project': {
        const input = supply(
          rewrite(relation.input),
          relation.items.map(({ expr }) => expr),
          [],
        );
        const items = relation.items.map(({ field, expr }) => ({ field, expr: localize(input, expr) }));
        return {
          ...input,
          relation: project(input.relation, [...items, ...input.links.map(({ inner }) => keep(inner))]),
        };
      }
      case 'aggregate': {
        if (relation.sets) throw unsupported('a correlated subquery with grouping sets', place);
        const input = rewrite(relation.input);
        const keys = [...relation.keys, ...input.links.map(({ inner }) => inner)];
        return { ...input, relation: { ...relation, input: input.relation, keys } };
      }
      case 'sort':
        throw new InvalidSubmission(
          'correlated-subquery',
          'Flink cannot run a subquery that both reads the outer row and has a LIMIT. ' +
            'For the row in force at a time, use a temporal join; for the top rows of each key, use ROW_NUMBER().',
          relation.place ?? place,
        );
      case 'unnest':
        if (relation.input !== ONE_ROW) throw unsupported('UNNEST in a correlated subquery', place);
        throw new InvalidSubmission(
          'correlated-subquery',
          'Flink cannot plan a subquery over an UNNEST of the outer row. Write CROSS JOIN UNNEST(…), or use an array function such as ARRAY_CONTAINS.',
          relation.place ?? place,
        );
      default:
        throw unsupported('a correlated subquery of this shape', place);
    }
  };

  const { relation, links } = rewrite(subquery);
  const conditions = links.map((link) => call('=', [ref(link.outer), ref(link.inner)], place));
  return { relation, conditions, staysCorrelated: ids.size > 0 && [outer, subquery].some(hasTemporalJoin) };
}

/** What one of the conditions sets a field of the outer row equal to, over the subquery's own fields. */
export function equalTo(field: Field, conditions: readonly Expr[], own: ReadonlySet<number>): Expr | undefined {
  for (const condition of conditions) {
    if (condition.kind !== 'call' || condition.name !== '=') continue;
    const [[outer], [inner]] = partition(condition.args, (arg) => arg.kind === 'column' && arg.index === field.id);
    if (outer && inner && readsOnly(inner, own)) return inner;
  }
  return undefined;
}
