import { columnsOf, type Expr } from '../expressions/expr.ts';
import { keep } from '../logical/fields.ts';
import type { Item, Relation } from '../logical/relation.ts';
import { fieldsOf, mapChildren } from '../logical/traverse.ts';

/** An operator with the filter and the projection above it, either of which may be absent. Flink runs both as one Calc. */
export interface Calc {
  readonly items: readonly Item[];
  readonly conditions: readonly Expr[];
  readonly core: Relation;
}

export function calcOf(relation: Relation): Calc {
  const filtered = relation.kind === 'project' ? relation.input : relation;
  return {
    items: relation.kind === 'project' ? relation.items : fieldsOf(relation).map(keep),
    conditions: filtered.kind === 'filter' ? filtered.conditions : [],
    core: filtered.kind === 'filter' ? filtered.input : filtered,
  };
}

/** The ids that it needs of its core. */
export function readByCalc({ items, conditions }: Calc): Set<number> {
  return new Set([...items.map(({ expr }) => expr), ...conditions].flatMap(columnsOf));
}

/** The relation with another operator in place of its Calc's core. */
export function withCore(relation: Relation, replacement: Relation): Relation {
  const { core } = calcOf(relation);
  const replace = (operator: Relation): Relation => (operator === core ? replacement : mapChildren(operator, replace));
  return replace(relation);
}
