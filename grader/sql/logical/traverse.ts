import { at } from '../../model/arrays.ts';
import { columnsOf, type Expr } from '../expressions/expr.ts';
import { and, FALSE, simplifyCondition, TRUE } from '../expressions/simplify.ts';
import { fieldsOf, idsOf, ref } from './fields.ts';
import type { Aggregation, Join, Relation } from './relation.ts';

export function childrenOf(relation: Relation): readonly Relation[] {
  if ('input' in relation) return [relation.input];
  if (relation.kind === 'join') return [relation.left, relation.right];
  return 'inputs' in relation ? relation.inputs : [];
}

/** The very same relation where no child changes. */
export function mapChildren(relation: Relation, map: (child: Relation) => Relation): Relation {
  const before = childrenOf(relation);
  const inputs = before.map((child) => map(child));
  if (inputs.every((child, i) => child === before[i])) return relation;
  if ('input' in relation) return { ...relation, input: at(inputs, 0) };
  if (relation.kind === 'join') return { ...relation, left: at(inputs, 0), right: at(inputs, 1) };
  return 'inputs' in relation ? { ...relation, inputs } : relation;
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

function argumentsOf({ call }: Aggregation): readonly Expr[] {
  return call.filter ? [...call.args, call.filter] : call.args;
}

function expressionsOf(relation: Relation): readonly Expr[] {
  switch (relation.kind) {
    case 'filter':
      return relation.conditions;
    case 'project':
      return relation.items.map(({ expr }) => expr);
    case 'join':
      return relation.asOf?.type.timeAttribute === 'rowtime'
        ? [...relation.conditions, ref(relation.asOf)]
        : relation.conditions;
    case 'aggregate': {
      const { keys, groupWindow, aggregations } = relation;
      return [...(groupWindow ? [...keys, groupWindow.time] : keys).map(ref), ...aggregations.flatMap(argumentsOf)];
    }
    case 'expand':
      return relation.variants.flat();
    case 'replicate':
      return [ref(relation.count)];
    case 'window-assign':
      return [relation.time, ...relation.partition].map(ref);
    case 'over':
      return relation.aggregations.flatMap((aggregation) => [
        ...argumentsOf(aggregation),
        ...aggregation.window.partition.map(ref),
        ...aggregation.window.order.map(({ field }) => ref(field)),
      ]);
    case 'rank':
      return [...relation.partition.map(ref), ...relation.order.map(({ field }) => ref(field))];
    case 'sort':
      return relation.order.map(({ field }) => ref(field));
    default:
      return [];
  }
}

/** The ids that the operator itself reads. */
export function readBy(relation: Relation): number[] {
  return expressionsOf(relation).flatMap(columnsOf);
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
