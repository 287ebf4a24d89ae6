import { BIGINT } from '../../model/types.ts';
import { call } from '../expressions/calls.ts';
import { cast } from '../expressions/cast.ts';
import { type AggregateCall, columnsOf, type Expr, literal } from '../expressions/expr.ts';
import { isCall } from '../expressions/simplify.ts';
import { Operands, project, select } from '../logical/build.ts';
import { equalitiesOf } from '../logical/equalities.ts';
import { idsOf, inline, keep, passedBy, readsOnly, ref } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import type { Aggregate } from '../logical/relations/aggregate.ts';
import type { Join } from '../logical/relations/join.ts';
import { fieldsOf, isUniqueOn, readBy } from '../logical/traverse.ts';
import { calcOf } from '../optimize/calc.ts';
import { factsOf } from '../optimize/metadata/facts.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { Calls } from './aggregate-reduce-functions-rule.ts';

const SPLITTABLE = ['COUNT', 'SUM', 'SUM0', 'MIN', 'MAX'];

/** One input of the join with a row for each group, and what that row adds to each call. */
interface Side {
  readonly relation: Relation;
  readonly parts: readonly (Expr | undefined)[];
  readonly wasUnique: boolean;
}

/** Aggregates each input of an inner join by the keys first, and then combines the partial results. */
export const aggregateBeforeJoin: Rule = (aggregate) => {
  if (aggregate.kind !== 'aggregate' || aggregate.groupWindow) return undefined;
  const { items, conditions, core: join } = calcOf(aggregate.input);
  const read = new Set(readBy(aggregate));
  const operands = items.filter(({ field }) => read.has(field.id));
  if (conditions.length > 0 || operands.some((item) => passedBy(item) === undefined) || !isEquiJoin(join))
    return undefined;
  const calls = aggregate.aggregations.map(({ call: each }) => ({
    ...each,
    args: each.args.map((arg) => inline(arg, operands)),
  }));
  if (!calls.every(isSplittable)) return undefined;

  const keys = aggregate.keys.map((field) => ({ field, expr: inline(ref(field), operands) }));
  const grouped = new Set(keys.flatMap(({ expr }) => columnsOf(expr)));
  const sideKeys = new Set([...grouped, ...readBy(join)]);
  const [left, right] = [join.left, join.right].map((input) => sideOf(input, sideKeys, calls, aggregate));
  if (!left || !right || (left.wasUnique && right.wasUnique)) return undefined;
  const joined: Join = { ...join, left: left.relation, right: right.relation };
  const totals = calls.map((each, i) => combined(each, left.parts[i], right.parts[i]));

  if (hasOneRowPerGroup(join, grouped)) {
    const results = aggregate.aggregations.flatMap(({ field }, i) =>
      totals.slice(i, i + 1).map((expr) => ({ field, expr })),
    );
    return project(joined, [...keys, ...results]);
  }
  const inputs = new Operands();
  const aggregations = aggregate.aggregations.flatMap(({ field, call: each }, i) =>
    totals.slice(i, i + 1).map((total) => ({
      field,
      call: { ...each, name: each.name === 'COUNT' ? 'SUM0' : each.name, args: [ref(inputs.fieldFor(total))] },
    })),
  );
  const keyIds = idsOf(aggregate.keys);
  const columns = [...keys, ...inputs.items.filter(({ field }) => !keyIds.has(field.id))];
  return { ...aggregate, input: select(joined, columns), aggregations };
};

function isEquiJoin(join: Relation): join is Join {
  if (join.kind !== 'join' || join.type !== 'inner' || join.asOf) return false;
  const keys = equalitiesOf(join).filter(({ left, right }) => left.kind === 'column' && right.kind === 'column');
  return keys.length === join.conditions.length;
}

function isSplittable({ name, args, distinct, filter }: AggregateCall): boolean {
  return (
    SPLITTABLE.includes(name) && !distinct && !filter && args.length < 2 && args.every(({ kind }) => kind === 'column')
  );
}

/** Whether the group's keys, or fields equal to them, are all that the join compares. */
function hasOneRowPerGroup(join: Join, grouped: ReadonlySet<number>): boolean {
  const pairs = factsOf(join).filter((fact) => isCall(fact, '=') && fact.args.every(({ kind }) => kind === 'column'));
  const equal = pairs.map(columnsOf).filter((ids) => ids.some((id) => grouped.has(id)));
  const fixed = new Set([...grouped, ...equal.flat()]);
  return readBy(join).every((id) => fixed.has(id));
}

function sideOf(
  input: Relation,
  keyIds: ReadonlySet<number>,
  calls: readonly AggregateCall[],
  like: Aggregate,
): Side | undefined {
  const own = idsOf(fieldsOf(input));
  const keys = fieldsOf(input).filter(({ id }) => keyIds.has(id));
  const isOwn = ({ args }: AggregateCall): boolean => args.every((arg) => readsOnly(arg, own));
  if (isUniqueOn(input, idsOf(keys))) {
    const operands = new Operands();
    for (const key of keys) operands.fieldFor(ref(key));
    const parts = calls.map((each) => {
      const part = each.args.length > 0 && isOwn(each) ? ofOneRow(each) : undefined;
      return part && ref(operands.fieldFor(part));
    });
    return { relation: select(input, operands.items), parts, wasUnique: true };
  }
  const partial = new Calls();
  const parts = calls.map((each) => {
    if (isOwn(each)) return partial.typed(each.name, each.args);
    return each.name === 'MIN' || each.name === 'MAX' ? undefined : partial.typed('COUNT', []);
  });
  const { aggregations } = partial;
  if (keys.length + aggregations.length === 0) return undefined;
  const relation: Aggregate = { kind: 'aggregate', input, keys, aggregations, place: like.place, ttl: like.ttl };
  const operands = fieldsOf(input).filter(({ id }) => readBy(relation).includes(id));
  return { relation: { ...relation, input: select(input, operands.map(keep)) }, parts, wasUnique: false };
}

function ofOneRow({ name, args: [operand], type }: AggregateCall): Expr | undefined {
  if (!operand) return undefined;
  const [one, zero] = [literal(1n, BIGINT), literal(0n, BIGINT)];
  if (name === 'COUNT') return operand.type.nullable ? call('CASE', [call('IS NOT NULL', [operand]), one, zero]) : one;
  const value = cast(operand, type);
  return name === 'SUM0' && operand.type.nullable ? call('COALESCE', [value, cast(zero, type)]) : value;
}

/** A sum or a count of one side counts once for each row of the other. */
function combined({ type }: AggregateCall, left: Expr | undefined, right: Expr | undefined): Expr {
  return cast(left && right ? call('*', [left, right]) : (left ?? right ?? literal(1n, BIGINT)), type);
}
