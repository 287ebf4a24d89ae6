import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { type DataType, typeName } from '../../model/types.ts';
import { allOf } from '../../model/words.ts';
import { cast, commonType } from '../expressions/cast.ts';
import { select } from '../logical/build.ts';
import { define, newField, ref } from '../logical/fields.ts';
import type { Field, Item, Relation } from '../logical/relation.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { SetOperation } from '../syntax/ast.ts';

export function bindSetOperation({ operator, all, place }: SetOperation, operands: readonly Relation[]): Relation {
  const { fields, inputs } = aligned(operands, place);
  if (operator === 'union' && all) return { kind: 'union', fields, inputs, place };
  return { kind: 'set-operation', operator, all, fields, inputs, place };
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
  const coerced = (own: Field, i: number): Item => define(own.name, cast(ref(own), at(fields, i).type));
  return { fields, inputs: operands.map((operand) => select(operand, fieldsOf(operand).map(coerced))) };
}

function sharedType(name: string, types: readonly DataType[], place: Place): DataType {
  const type = commonType(types);
  if (type) return type;
  const names = allOf([...new Set(types.map(typeName))]);
  throw new InvalidSubmission('column-types', `The column ${name} mixes ${names}. CAST them to one type.`, place);
}
