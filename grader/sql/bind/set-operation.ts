import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { BIGINT, type DataType, typeName } from '../../model/types.ts';
import { typeAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { cast, commonType } from '../expressions/cast.ts';
import { type Expr, literal } from '../expressions/expr.ts';
import { distinct, extend, filter, project } from '../logical/build.ts';
import { define, fieldsOf, keep, newField, ref } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { SetOperation } from '../syntax/ast.ts';

/** Each operation becomes the operators that Flink runs for it. */
export function bindSetOperation({ operator, all, place }: SetOperation, operands: readonly Relation[]): Relation {
  const { fields, inputs } = aligned(operands, place);
  if (operator === 'union') {
    const union: Relation = { kind: 'union', fields, inputs, place };
    return all ? union : distinct(union, place);
  }
  if (all) return countedDifference(operator, fields, inputs, place);
  const [left, right] = [at(inputs, 0), at(inputs, 1)];
  const conditions = fieldsOf(left).map((field, i) =>
    call('IS NOT DISTINCT FROM', [ref(field), ref(at(fieldsOf(right), i))]),
  );
  const join: Relation = {
    kind: 'join',
    type: operator === 'intersect' ? 'semi' : 'anti',
    left,
    right,
    conditions,
    isSetOperation: true,
    place,
  };
  const items = fieldsOf(left).map((field, i) => ({ field: at(fields, i), expr: ref(field) }));
  return distinct(project(join, items), place);
}

/** Casts the inputs to common column types. Names and time attributes are those of the first. */
export function aligned(operands: readonly Relation[], place: Place): { fields: Field[]; inputs: Relation[] } {
  const rows = operands.map(fieldsOf);
  const first = at(rows, 0);
  const uneven = rows.find((row) => row.length !== first.length);
  if (uneven) {
    throw new InvalidSubmission(
      'column-count',
      `One side has ${first.length} columns, and another ${uneven.length}. Make them match.`,
      place,
    );
  }
  const fields = first.map(({ name, type: { timeAttribute } }, i) => {
    const type = sharedType(
      name,
      rows.map((row) => at(row, i).type),
      place,
    );
    return newField(name, timeAttribute ? { ...type, timeAttribute } : type);
  });
  const inputs = operands.map((operand) =>
    project(
      operand,
      fieldsOf(operand).map((field, i) => define(field.name, cast(ref(field), at(fields, i).type))),
    ),
  );
  return { fields, inputs };
}

function sharedType(name: string, types: readonly DataType[], place: Place): DataType {
  const type = commonType(types);
  if (type) return type;
  const names = [...new Set(types.map(typeName))].join(' and ');
  throw new InvalidSubmission('column-types', `The column ${name} mixes ${names}. CAST them to one type.`, place);
}

/** INTERSECT ALL and EXCEPT ALL count each row on both sides, and repeat it as often as the result has it. */
function countedDifference(
  operator: string,
  keys: readonly Field[],
  inputs: readonly Relation[],
  place: Place,
): Relation {
  const number = (value: bigint): Expr => literal(value, BIGINT);
  // What a row of the left input, and of the right one, adds to each sum.
  const weights =
    operator === 'except'
      ? [[1n, -1n]]
      : [
          [1n, 0n],
          [0n, 1n],
        ];
  const markers = weights.map(() => newField('marker', BIGINT));
  const marked = inputs.map((input, side) =>
    extend(
      input,
      weights.map((weight) => define('marker', number(at(weight, side)))),
    ),
  );
  const aggregations = markers.map((marker) => {
    const sum = typeAggregate('SUM', [ref(marker)], { distinct: false, mayBeEmpty: false }, place);
    return { field: newField('count', sum.type), call: { ...sum, distinct: false } };
  });
  const union: Relation = { kind: 'union', fields: [...keys, ...markers], inputs: marked, place };
  const sums = aggregations.map(({ field }) => ref(field));
  const count = define('count', sums.length === 1 ? at(sums, 0) : call('LEAST', sums));
  const counted = filter(
    { kind: 'aggregate', input: union, keys, aggregations, place },
    sums.map((sum) => call('>', [sum, number(0n)])),
  );
  return project(
    { kind: 'replicate', input: project(counted, [count, ...keys.map(keep)]), count: count.field },
    keys.map(keep),
  );
}
