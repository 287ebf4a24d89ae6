import { at } from '../../model/arrays.ts';
import type { Place } from '../../model/errors.ts';
import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import type { Column, DataType } from '../../model/types.ts';
import { INT, isText, notNull, partType, typeName, withNullable } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { ONE_ROW, select } from '../logical/build.ts';
import { idsOf, inline, keep, newField, nullable, readsOnly } from '../logical/fields.ts';
import type { Item, Relation } from '../logical/relation.ts';
import type { Join } from '../logical/relations/join.ts';
import type { Unnest } from '../logical/relations/unnest.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { UnnestCall } from '../syntax/ast.ts';
import { bindExpression } from './expression.ts';
import type { Environment } from './scope.ts';

/** UNNEST as a table of its own, which may read the row to its left. `joinUnnest` then puts it on that side. */
export function bindUnnest({ args, ordinality, alias, place }: UnnestCall, { outer }: Environment): Relation {
  const site = { scope: { sources: [], visible: [], outer }, clause: 'UNNEST' };
  if (args.length > 1) {
    const message =
      'Flink unnests one collection at a time. Give each its own UNNEST … WITH ORDINALITY, and compare the positions.';
    throw new InvalidSubmission('wrong-arguments', message, place);
  }
  const collection = bindExpression(at(args, 0), site);
  const columns = itemColumns(collection.type, place);
  // Flink names a lone column after the table.
  const named = columns.map(({ name, type }) =>
    newField(columns.length === 1 ? (alias?.name.text ?? name) : name, type),
  );
  const added = ordinality ? [...named, newField('ORDINALITY', notNull(INT))] : named;
  return { kind: 'unnest', input: ONE_ROW, collection, added, ordinality, conditions: [], type: 'inner', place };
}

function itemColumns(collection: DataType, place: Place): readonly Column[] {
  if (collection.kind === 'MAP') return ['KEY', 'VALUE'].map((name, i) => ({ name, type: partType(collection, i) }));
  if (collection.kind !== 'ARRAY' && collection.kind !== 'MULTISET') {
    const fix = isText(collection) ? " To cut a text into an array, use SPLIT(text, ',')." : '';
    const message = `UNNEST takes an ARRAY, a MAP or a MULTISET, and this is ${typeName(collection)}.${fix}`;
    throw new InvalidSubmission('wrong-arguments', message, place);
  }
  const item = partType(collection);
  if (item.kind !== 'ROW') return [{ name: 'EXPR$0', type: item }];
  return (item.parts ?? []).map(({ name, type }) => ({
    name,
    type: withNullable(type, type.nullable || item.nullable),
  }));
}

/** The join as one operator, if its right side is an UNNEST of the left row beneath filters and projections. */
export function joinUnnest({ left, right, type, conditions: on, place }: Join): Relation | undefined {
  const found = beneathCalcs(right);
  if (!found) return undefined;
  const { unnest, items } = found;
  const [own, isOuter] = [idsOf(unnest.added), type === 'left'];
  if (type !== 'inner' && !isOuter) {
    const message = `UNNEST reads the row to its left, so its join is CROSS or LEFT, never ${type.toUpperCase()}.`;
    throw new InvalidSubmission('join-condition', message, place);
  }
  const conditions = [...found.conditions, ...on.map((condition) => inline(condition, items))];
  if (!conditions.every((condition) => readsOnly(condition, own))) {
    const message =
      'Flink cannot compare the items of UNNEST with their row in ON. Write ON TRUE, and move the condition to WHERE.';
    throw new InvalidSubmission('correlated-subquery', message, place);
  }
  if (!readsOnly(unnest.collection, idsOf(fieldsOf(left))))
    throw unsupported('an UNNEST of a column from an outer query', place);
  if (isOuter && items.some(({ expr }) => expr.kind !== 'column' || !own.has(expr.index)))
    throw unsupported('a LEFT JOIN to a subquery that computes columns from UNNEST', place);

  const joined: Unnest = { ...unnest, input: left, conditions, type: isOuter ? 'left' : 'inner' };
  const padded = ({ field, expr }: Item): Item => ({
    field: nullable(field),
    expr: { ...expr, type: withNullable(expr.type, true) },
  });
  return select(joined, [...fieldsOf(left).map(keep), ...(isOuter ? items.map(padded) : items)]);
}

/** The items and conditions are written over the UNNEST's own fields. */
function beneathCalcs(
  relation: Relation,
): { unnest: Unnest; items: readonly Item[]; conditions: readonly Expr[] } | undefined {
  if (relation.kind === 'unnest')
    return relation.input === ONE_ROW
      ? { unnest: relation, items: relation.added.map(keep), conditions: [] }
      : undefined;
  if (relation.kind !== 'filter' && relation.kind !== 'project') return undefined;
  const below = beneathCalcs(relation.input);
  if (!below) return undefined;
  const moved = (expr: Expr): Expr => inline(expr, below.items);
  return relation.kind === 'filter'
    ? { ...below, conditions: [...below.conditions, ...relation.conditions.map(moved)] }
    : { ...below, items: relation.items.map(({ field, expr }) => ({ field, expr: moved(expr) })) };
}
