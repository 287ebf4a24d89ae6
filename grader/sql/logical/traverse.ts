// Questions about any relation, which its kind's record answers.

import { columnsOf } from '../expressions/expr.ts';
import { and, FALSE, simplifyCondition, TRUE } from '../expressions/simplify.ts';
import { idsOf, passedBy } from './fields.ts';
import type { Ask, Field, Ids, Relation, RelationTraits } from './relation.ts';
import { AGGREGATE } from './relations/aggregate.ts';
import { EXPAND } from './relations/expand.ts';
import { FILTER } from './relations/filter.ts';
import type { Join } from './relations/join.ts';
import { JOIN } from './relations/join.ts';
import { MATCH } from './relations/match.ts';
import { OVER } from './relations/over.ts';
import type { Project } from './relations/project.ts';
import { PROJECT } from './relations/project.ts';
import { RANK } from './relations/rank.ts';
import { REPLICATE } from './relations/replicate.ts';
import { SCAN } from './relations/scan.ts';
import { SORT } from './relations/sort.ts';
import { UNION } from './relations/union.ts';
import { UNNEST } from './relations/unnest.ts';
import { VALUES } from './relations/values.ts';
import { WINDOW_ASSIGN } from './relations/window-assign.ts';

const TRAITS: { readonly [Kind in Relation['kind']]: RelationTraits<Extract<Relation, { kind: Kind }>> } = {
  scan: SCAN,
  values: VALUES,
  filter: FILTER,
  project: PROJECT,
  join: JOIN,
  aggregate: AGGREGATE,
  expand: EXPAND,
  replicate: REPLICATE,
  unnest: UNNEST,
  union: UNION,
  'set-operation': UNION,
  'window-assign': WINDOW_ASSIGN,
  over: OVER,
  match: MATCH,
  rank: RANK,
  sort: SORT,
};

export const ASK: Ask = { fieldsOf, isUniqueOn };

export function traitsOf({ kind }: Relation): RelationTraits<Relation> {
  return TRAITS[kind];
}

export function childrenOf(relation: Relation): readonly Relation[] {
  return traitsOf(relation).children.of(relation);
}

/** The very same relation where no child changes. */
export function mapChildren(relation: Relation, map: (child: Relation) => Relation): Relation {
  const before = childrenOf(relation);
  const children = before.map((child) => map(child));
  if (children.every((child, i) => child === before[i])) return relation;
  return { ...relation, ...traitsOf(relation).children.replaced(children) };
}

const knownFields = new WeakMap<Relation, readonly Field[]>();

export function fieldsOf(relation: Relation): readonly Field[] {
  const fields = knownFields.get(relation) ?? traitsOf(relation).fields(relation, ASK);
  knownFields.set(relation, fields);
  return fields;
}

export function isUniqueOn(relation: Relation, ids: Ids): boolean | undefined {
  return traitsOf(relation).isUniqueOn(relation, ids, ASK);
}

/** The ids that the operator itself reads. */
export function readBy(relation: Relation): number[] {
  return traitsOf(relation).expressions(relation).flatMap(columnsOf);
}

/** Whether a projection passes on all of its input, in order. */
export function isIdentity({ input, items }: Project): boolean {
  const fields = fieldsOf(input);
  return items.length === fields.length && items.every((item, i) => passedBy(item) === fields[i]?.id);
}

/** The event times of a temporal join's right side. */
export function versionTimes({ asOf, right }: Join): Field[] {
  return asOf ? fieldsOf(right).filter(({ type }) => type.timeAttribute === 'rowtime') : [];
}

export function hasOperator(relation: Relation, test: (operator: Relation) => boolean): boolean {
  return test(relation) || childrenOf(relation).some((child) => hasOperator(child, test));
}

/** To Flink's planner such a join is a correlated subquery at first, unless nothing is left of its ON. */
export function hasTemporalJoin(relation: Relation): boolean {
  const correlates = ({ asOf, conditions }: Join): boolean =>
    asOf !== undefined && simplifyCondition(and(conditions) ?? TRUE) !== FALSE;
  return hasOperator(relation, (operator) => operator.kind === 'join' && correlates(operator));
}

/** A temporal or lateral join, or an UNNEST of a row. Flink plans no semi join that has one on either side. */
export function hasCorrelate(relation: Relation): boolean {
  const isLateral = (operator: Relation): boolean =>
    operator.kind === 'join' ? !!operator.wasLateral : operator.kind === 'unnest' && readBy(operator).length > 0;
  return hasTemporalJoin(relation) || hasOperator(relation, isLateral);
}

const correlations = new WeakMap<Relation, ReadonlySet<number>>();

/** The ids that a subquery takes from the queries around it. */
export function correlationOf(relation: Relation): ReadonlySet<number> {
  let ids = correlations.get(relation);
  if (!ids) {
    const children = childrenOf(relation);
    const own = idsOf(children.flatMap(fieldsOf));
    ids = new Set([
      ...readBy(relation).filter((id) => !own.has(id)),
      ...children.flatMap((child) => [...correlationOf(child)]),
    ]);
    correlations.set(relation, ids);
  }
  return ids;
}

const sizes = new WeakMap<Relation, number>();

/** Counts a view's operators once for each use, without visiting them again. */
export function sizeOf(relation: Relation): number {
  const size = sizes.get(relation) ?? childrenOf(relation).reduce((sum, child) => sum + sizeOf(child), 1);
  sizes.set(relation, size);
  return size;
}
