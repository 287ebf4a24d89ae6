import { at } from '../../../model/arrays.ts';
import type { AggregateCall, ColumnExpr } from '../../expressions/expr.ts';
import { equalitiesOf } from '../../logical/equalities.ts';
import { fieldsOf, idsOf, padsLeft, padsRight, passedBy } from '../../logical/fields.ts';
import type { Aggregate, Field, Join, Relation, SetOperation } from '../../logical/relation.ts';

type Ids = ReadonlySet<number>;

/** Whether no two rows agree in all of these fields, as far as Flink's logical planner knows. Undefined if it cannot tell. */
export function isUniqueOn(relation: Relation, ids: Ids): boolean | undefined {
  switch (relation.kind) {
    case 'scan': {
      const { primaryKey, watermark, source } = relation.source;
      // The planner does not see a table's key through its watermark.
      if (watermark || source === 'lookup') return undefined;
      if (ids.size === 0) return false;
      return primaryKey && relation.fields.every(({ id, name }) => ids.has(id) || !primaryKey.includes(name));
    }
    case 'values':
      return (
        relation.rows.length < 2 ||
        relation.fields.some(
          ({ id }, i) => ids.has(id) && new Set(relation.rows.map((row) => row[i])).size === relation.rows.length,
        )
      );
    case 'filter':
    case 'sort':
      return isUniqueOn(relation.input, ids);
    case 'project': {
      const passed = relation.items.flatMap((item) => (ids.has(item.field.id) && passedBy(item)) || []);
      return passed.length > 0 || relation.isAlias ? isUniqueOn(relation.input, new Set(passed)) : undefined;
    }
    case 'over': {
      const own = within(relation.input, ids);
      return isUniqueOn(relation.input, own) || (own.size < ids.size ? undefined : isUniqueOn(relation.input, own));
    }
    case 'aggregate':
      return isAggregateUniqueOn(relation, ids);
    case 'join':
      return isJoinUniqueOn(relation, ids);
    case 'union':
      return relation.inputs.length === 1 && isInputUniqueOn(at(relation.inputs, 0), relation.fields, ids);
    case 'set-operation':
      return isSetUniqueOn(relation, ids);
    default:
      return undefined;
  }
}

/** The fields of one side that the join compares as they are. */
export function keyOf(join: Join, side: 'left' | 'right'): Ids {
  const pairs = equalitiesOf(join).filter(({ left, right }) => left.kind === 'column' && right.kind === 'column');
  return new Set(pairs.flatMap(({ [side]: key }) => (key.kind === 'column' ? [key.index] : [])));
}

/** Whether each row of the other side matches at most one row of this one. */
export function matchesOnce(join: Join, side: 'left' | 'right'): boolean | undefined {
  return join.asOf && side === 'right' ? undefined : isUniqueOn(join[side], keyOf(join, side));
}

function within(relation: Relation, ids: Ids): Ids {
  return idsOf(fieldsOf(relation).filter(({ id }) => ids.has(id)));
}

function both(a: boolean | undefined, b: boolean | undefined): boolean | undefined {
  return a === undefined || b === undefined ? undefined : a && b;
}

/** The key whose value a call must have, as MAX(k) does with GROUP BY k. */
export function keyYieldedBy({ name, args: [operand], filter }: AggregateCall, keys: Ids): ColumnExpr | undefined {
  const picks = ['AVG', 'MIN', 'MAX', 'FIRST_VALUE', 'LAST_VALUE'].includes(name) && !filter;
  return picks && operand?.kind === 'column' && keys.has(operand.index) ? operand : undefined;
}

function isAggregateUniqueOn(aggregate: Aggregate, ids: Ids): boolean {
  const { keys, aggregations, groupWindow, setNumber } = aggregate;
  if (groupWindow && !groupWindow.properties.some(({ field }) => ids.has(field.id))) return false;
  const copies = aggregate.isReducible ? aggregations.filter(({ field }) => ids.has(field.id)) : [];
  const copied = copies.map(({ call }) => keyYieldedBy(call, idsOf(keys))?.index);
  // Flink takes the keys of grouping sets for unique, although two sets can yield the same ones.
  return keys.every(({ id }) => ids.has(id) || copied.includes(id) || id === setNumber?.id);
}

function isJoinUniqueOn(join: Join, ids: Ids): boolean | undefined {
  const { type } = join;
  if (type === 'semi' || type === 'anti') return isUniqueOn(join.left, ids);
  const [left, right] = [within(join.left, ids), within(join.right, ids)];
  const onRight = (): boolean | undefined => (join.asOf ? undefined : isUniqueOn(join.right, right));
  if (left.size > 0 && right.size > 0) return both(isUniqueOn(join.left, left), onRight());
  if (left.size > 0) return !padsLeft(type) && both(isUniqueOn(join.left, left), matchesOnce(join, 'right'));
  return right.size > 0 && !padsRight(type) && both(onRight(), matchesOnce(join, 'left'));
}

/** For an input whose fields stand for `fields`, by position. */
function isInputUniqueOn(input: Relation, fields: readonly Field[], ids: Ids): boolean | undefined {
  return isUniqueOn(input, idsOf(fieldsOf(input).filter((_, i) => ids.has(at(fields, i).id))));
}

function isSetUniqueOn({ operator, all, fields, inputs }: SetOperation, ids: Ids): boolean | undefined {
  if (!all && fields.every(({ id }) => ids.has(id))) return true;
  const inInput = (input: Relation): boolean | undefined => isInputUniqueOn(input, fields, ids);
  return operator === 'except' ? inInput(at(inputs, 0)) : operator === 'intersect' && inputs.some(inInput);
}

/** Whether Flink knows, as it reads the query, that it has one row at most. */
export function hasOneRowAtMost(relation: Relation): boolean {
  switch (relation.kind) {
    case 'values':
      return relation.rows.length <= 1;
    case 'project':
    case 'filter':
    case 'over':
      return hasOneRowAtMost(relation.input);
    case 'sort':
      return (relation.limit ?? Number.POSITIVE_INFINITY) <= 1 || hasOneRowAtMost(relation.input);
    case 'aggregate':
      return !relation.sets && !relation.groupWindow && (relation.keys.length === 0 || hasOneRowAtMost(relation.input));
    case 'join':
      return relation.type !== 'full' && hasOneRowAtMost(relation.left) && hasOneRowAtMost(relation.right);
    default:
      return false;
  }
}
