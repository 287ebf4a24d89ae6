import { at, partition } from '../../../model/arrays.ts';
import { isText, isTimestamp, materialized, sameType } from '../../../model/types.ts';
import { isLossless } from '../../expressions/common-type.ts';
import { columnsOf, type Expr, type LiteralExpr, literal } from '../../expressions/expr.ts';
import { isCall } from '../../expressions/simplify.ts';
import { converter } from '../../expressions/values/convert.ts';

const FIXING = ['=', 'IS NOT DISTINCT FROM', 'IS NULL'];

/** The fields that the facts give one value, by id. Flink gives up on a field of which they say anything else. */
export function constantsIn(facts: readonly Expr[]): ReadonlyMap<number, LiteralExpr> {
  const [fixing, others] = partition(facts, (fact) => FIXING.some((name) => isCall(fact, name)));
  const doubtful = new Set(others.flatMap(columnsOf));
  const constants = new Map<number, LiteralExpr>();
  for (const [id, value] of fixing.flatMap(fixedBy)) {
    if (constants.has(id) && constants.get(id)?.value !== value.value) doubtful.add(id);
    constants.set(id, value);
  }
  return new Map([...constants].filter(([id]) => !doubtful.has(id)));
}

function fixedBy(fact: Expr): (readonly [number, LiteralExpr])[] {
  if (fact.kind !== 'call') return [];
  const [[given], [tested]] = partition(fact.args, ({ kind }) => kind === 'literal');
  const widened = tested && isCall(tested, 'CAST') && isLossless(at(tested.args, 0).type, tested.type);
  const field = widened ? at(tested.args, 0) : tested;
  if (field?.kind !== 'column') return [];
  const type = materialized(field.type);
  if (fact.name === 'IS NULL') return [[field.index, literal(null, type)]];
  if (given?.kind !== 'literal') return [];
  if (given.value === null) return [[field.index, literal(null, type)]];

  const heldAlike = type.kind === 'VARCHAR' ? isText(given.type) : type.kind === 'TIMESTAMP' && isTimestamp(given.type);
  if (heldAlike || sameType(type, given.type)) return [[field.index, literal(given.value, type)]];
  const value = widened ? converter(given.type, type)(given.value) : null;
  return value !== null && converter(type, given.type)(value) === given.value
    ? [[field.index, literal(value, type)]]
    : [];
}
