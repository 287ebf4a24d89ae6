import { at, inPairs } from '../../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../../model/errors.ts';
import { suggest } from '../../../model/suggest.ts';
import { arrayOf, type DataType, INT, isNumeric, isText, mapOf, partType, rowOf } from '../../../model/types.ts';
import {
  isList,
  type Mapping,
  mappingOf,
  type NestedValue,
  type Row,
  sameValue,
  type Value,
} from '../../../model/values.ts';
import { limitParts } from '../../syntax/type-size.ts';
import { cast } from '../cast.ts';
import { commonType } from '../common-type.ts';
import { type Expr, literal } from '../expr.ts';
import { limited } from '../failures.ts';
import { callOf, type Family, nullOnNull, type Operation, scalar, typeAt, withNulls } from './definition.ts';

// Building an ARRAY, a MAP or a ROW, and reaching into one.

/** A bare NULL takes the type of the first argument that has one, which in a MAP is a key. */
function withTypedNulls(args: readonly Expr[]): Expr[] | undefined {
  const type = args.find((arg) => arg.type.kind !== 'NULL')?.type;
  return type && args.map((arg) => (arg.type.kind === 'NULL' ? cast(arg, type) : arg));
}

function built(name: string, args: readonly Expr[], type: DataType, place: Place | undefined): Expr {
  return callOf(name, args, limitParts(type, place), false);
}

function fieldAt(row: Expr, index: number): Expr {
  const type = partType(row.type, index);
  return callOf('[]', [row, literal(index + 1, INT)], type, row.type.nullable || type.nullable);
}

function bindField(row: Expr, which: Expr, place: Place | undefined): Expr | undefined {
  if (row.type.kind !== 'ROW' || which.kind !== 'literal') return undefined;
  const names = (row.type.parts ?? []).map(({ name }) => name);
  const index = typeof which.value === 'string' ? names.indexOf(which.value) : Number(which.value) - 1;
  if (index in names) return fieldAt(row, index);
  const message = `This ROW has no field ${which.value}. ${suggest(String(which.value), names)}`;
  throw new InvalidSubmission('unknown-column', message.trim(), place);
}

function bindElement(array: Expr, index: Expr, place: Place | undefined): Expr | undefined {
  if (index.type.kind !== 'INT') return undefined;
  if (index.kind === 'literal' && index.value !== null && Number(index.value) < 1) {
    throw new InvalidSubmission('array-index', `An array has no item ${index.value}. Count from 1.`, place);
  }
  return callOf('[]', [array, index], partType(array.type), true);
}

function bindEntry(map: Expr, key: Expr): Expr | undefined {
  const type = partType(map.type);
  const isOf = (test: (type: DataType) => boolean): boolean => test(type) && test(key.type);
  if (type.kind === 'ROW' || !(type.kind === key.type.kind || isOf(isText) || isOf(isNumeric))) return undefined;
  return callOf('[]', [map, isOf(isText) ? key : cast(key, type)], partType(map.type, 1), true);
}

const itemOfList: Operation = (list: Row, position: number) => list[position - 1] ?? null;
const itemOfMap: Operation = ({ entries }: Mapping, key: Value) =>
  entries.find((entry) => sameValue(entry[0], key))?.[1] ?? null;

export const nested: Family = {
  'ARRAY[]': {
    takes: 'one or more values of one family',
    bind(written, { name, place }) {
      const args = withTypedNulls(written);
      const type = args && commonType(args.map((arg) => arg.type));
      return (
        type &&
        built(
          name,
          args.map((arg) => cast(arg, type)),
          arrayOf(type),
          place,
        )
      );
    },
    compile: (_, args) => withNulls((...items: Value[]) => limited(items, 'ARRAY'), args),
  },
  'MAP[]': {
    takes: 'keys of one family, each followed by a value of one family',
    bind(written, { name, place }) {
      const args = written.length % 2 === 0 ? withTypedNulls(written) : undefined;
      const [key, value] = [0, 1].map(
        (side) => args && commonType(args.filter((_, i) => i % 2 === side).map((arg) => arg.type)),
      );
      if (!args || !key || !value) return undefined;
      const coerced = args.map((arg, i) => cast(arg, i % 2 === 0 ? key : value));
      return built(name, coerced, mapOf(key, value), place);
    },
    compile: (_, args) => withNulls((...values: Value[]) => limited(mappingOf(inPairs(values)), 'MAP'), args),
  },
  'MULTISET[]': {
    takes: 'nothing that Flink can run: build one with the aggregate COLLECT',
    bind: () => undefined,
  },
  ROW: {
    takes: 'value…',
    bind(args, { name, place }) {
      if (args.length === 0 || args.some(({ type }) => type.kind === 'NULL')) return undefined;
      return built(name, args, rowOf(args.map(({ type }, index) => ({ name: `EXPR$${index}`, type }))), place);
    },
    compile: (_, args) => withNulls((...fields: Value[]) => limited(fields, 'ROW'), args),
  },
  '[]': {
    takes: 'array, INT | map, its key | row, a literal',
    bind(args, { place }) {
      const [holder, which] = args;
      if (!holder || !which || args.length > 2) return undefined;
      if (holder.type.kind === 'ARRAY') return bindElement(holder, which, place);
      return holder.type.kind === 'MAP' ? bindEntry(holder, which) : bindField(holder, which, place);
    },
    compile: (call, args) => nullOnNull(typeAt(call.args, 0).kind === 'MAP' ? itemOfMap : itemOfList, args),
  },
  '.': { takes: 'row, the name of a field', bind: (args, { place }) => bindField(at(args, 0), at(args, 1), place) },
  CARDINALITY: scalar('array | map', INT, (value: NestedValue) => (isList(value) ? value : value.entries).length),
};
