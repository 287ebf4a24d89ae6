import { partition } from '../../model/arrays.ts';
import { isText, isTimestamp, sameType } from '../../model/types.ts';
import { type Expr, type LiteralExpr, literal, replaceColumns } from '../expressions/expr.ts';
import { padsLeft, padsRight } from '../logical/fields.ts';
import type { Field, Over, Relation } from '../logical/relation.ts';

type Constant = readonly [id: number, value: LiteralExpr];

/** The fields that have one value in every row, such as `currency` above `WHERE currency = 'EUR'`. */
export function constantsOf(relation: Relation): readonly Constant[] {
  switch (relation.kind) {
    case 'filter':
      return [...constantsOf(relation.input), ...relation.conditions.flatMap(fixedBy)];
    case 'project':
      return relation.items.flatMap(({ field, expr }) => (expr.kind === 'literal' ? [[field.id, expr] as const] : []));

    case 'join':
      if (relation.asOf) return [];
      return [
        ...(padsLeft(relation.type) ? [] : constantsOf(relation.left)),
        ...(padsRight(relation.type) ? [] : constantsOf(relation.right)),
      ];
    default:
      return [];
  }
}

export function withConstants(expr: Expr, constants: readonly Constant[]): Expr {
  if (constants.length === 0) return expr;
  return replaceColumns(expr, (used) => {
    const value = constants.find(([id]) => id === used.index)?.[1];
    return value && !used.type.timeAttribute
      ? { ...value, type: { ...used.type, nullable: value.type.nullable } }
      : used;
  });
}

/** Flink takes a constant out of PARTITION BY and ORDER BY, unless its type allows NULL. */
export function withoutConstantKeys(over: Over): Over {
  const constants = new Set(constantsOf(over.input).map(([id]) => id));
  const varies = ({ id, type }: Field): boolean => type.nullable || !constants.has(id);
  const aggregations = over.aggregations.map(({ window, ...aggregation }) => ({
    ...aggregation,
    window: {
      ...window,
      partition: window.partition.filter(varies),
      order: window.order.filter(({ field }) => varies(field)),
    },
  }));
  return { ...over, aggregations };
}

export function fixedBy(condition: Expr): Constant[] {
  if (condition.kind !== 'call' || (condition.name !== '=' && condition.name !== 'IS NULL')) return [];
  const [[field], [value]] = partition(condition.args, ({ kind }) => kind === 'column');
  if (field?.kind !== 'column') return [];
  if (condition.name === 'IS NULL') return [[field.index, literal(null, field.type)]];
  if (value?.kind !== 'literal') return [];
  const heldAlike =
    field.type.kind === 'VARCHAR' ? isText(value.type) : field.type.kind === 'TIMESTAMP' && isTimestamp(value.type);
  return heldAlike || sameType(field.type, value.type) ? [[field.index, value]] : [];
}
