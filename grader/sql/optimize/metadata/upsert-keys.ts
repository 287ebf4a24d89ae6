// Upsert keys as Flink infers them before it has chosen its operators. They decide which columns a Top-N keeps.
import { isAssignable } from '../../expressions/cast.ts';
import type { Expr } from '../../expressions/expr.ts';
import { isCall } from '../../expressions/simplify.ts';
import { padsLeft, padsRight } from '../../logical/fields.ts';
import type { Field, Item, Join, Relation } from '../../logical/relation.ts';
import { keyOf } from './uniqueness.ts';

type Key = readonly number[];

/** A projection or a join can multiply keys without end. */
const MAX_KEYS = 64;

const idsIn = (fields: readonly Field[]): number[] => fields.map(({ id }) => id);

export function upsertKeysOf(relation: Relation): Key[] {
  switch (relation.kind) {
    case 'scan': {
      const { primaryKey, source } = relation.source;
      if (!primaryKey || source === 'lookup') return [];
      return [idsIn(relation.fields.filter(({ name }) => primaryKey.includes(name)))];
    }
    case 'filter':
      return upsertKeysOf(relation.input);
    case 'project':
      return upsertKeysOf(relation.input)
        .flatMap((key) => projected(key, relation.items))
        .slice(0, MAX_KEYS);
    case 'aggregate': {
      const keys = idsIn(relation.keys);
      return relation.groupWindow?.properties.map(({ field }) => [...keys, field.id]) ?? [keys];
    }
    case 'sort':
      return surviving(upsertKeysOf(relation.input), idsIn(relation.order.map(({ field }) => field)));
    case 'over':
      return surviving(
        upsertKeysOf(relation.input),
        idsIn(relation.aggregations.flatMap(({ window }) => window.partition)),
      );
    case 'rank': {
      const partition = idsIn(relation.partition);
      const own = surviving(upsertKeysOf(relation.input), partition);
      if (relation.number) return [[...partition, relation.number.id], ...own];
      return relation.last === 1 ? [partition] : own;
    }
    case 'join':
      return joined(relation).slice(0, MAX_KEYS);
    default:
      return [];
  }
}

/** The keys that still hold after a shuffle by these fields. */
function surviving(keys: readonly Key[], shuffledBy: Iterable<number>): Key[] {
  return keys.filter((key) => [...shuffledBy].every((id) => key.includes(id)));
}

function keeps(expr: Expr, id: number): boolean {
  const [operand] = isCall(expr, 'CAST') ? expr.args : [expr];
  return operand?.kind === 'column' && operand.index === id && isAssignable(operand.type, expr.type);
}

function projected(key: Key, items: readonly Item[]): Key[] {
  const copiesOf = (id: number): number[] => items.flatMap(({ field, expr }) => (keeps(expr, id) ? [field.id] : []));
  return key.reduce<Key[]>(
    (keys, id) => keys.flatMap((partial) => copiesOf(id).map((copy) => [...partial, copy])).slice(0, MAX_KEYS),
    [[]],
  );
}

function joined(join: Join): Key[] {
  const [leftKey, rightKey] = [keyOf(join, 'left'), keyOf(join, 'right')];
  const [allLeft, allRight] = [upsertKeysOf(join.left), join.asOf ? [] : upsertKeysOf(join.right)];
  const [left, right] = [surviving(allLeft, leftKey), surviving(allRight, rightKey)];
  if (join.type === 'semi' || join.type === 'anti') return left;
  const within = (keys: readonly Key[], ids: ReadonlySet<number>): boolean =>
    keys.some((key) => key.every((id) => ids.has(id)));
  return [
    ...left.flatMap((leftPart) => right.map((rightPart) => [...leftPart, ...rightPart])),
    ...(within(allRight, rightKey) && !padsLeft(join.type) ? left : []),
    ...(within(allLeft, leftKey) && !padsRight(join.type) ? right : []),
  ];
}
