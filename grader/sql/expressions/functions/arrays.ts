import { arrayOf, BOOLEAN, type DataType, INT, isText, partType, STRING, withNullable } from '../../../model/types.ts';
import { compareValues, distinctValues, type Row, sameValue, type Value, valueKey } from '../../../model/values.ts';
import { cast, isAssignable } from '../cast.ts';
import { commonType } from '../common-type.ts';
import type { Expr } from '../expr.ts';
import { checkTextLength, limited, runtimeError } from '../failures.ts';
import {
  callOf,
  type Family,
  nullable,
  nullOnNull,
  ownType,
  type SqlFunction,
  scalar,
  withNulls,
} from './definition.ts';
import { matchSignature } from './signature.ts';

function elementType(args: readonly Expr[]): DataType {
  return partType(ownType(args));
}

/** A function of an array and one value, which is cast to the type of the elements and may be NULL. */
function withElement(
  returns: (array: DataType, element: DataType) => DataType,
  operation: (items: Row, element: Value) => Value,
): SqlFunction {
  return {
    takes: "array, value of its elements' type",
    bind(args, { name }) {
      const [array, element] = matchSignature('array, value', args) ?? [];
      if (!array || !element) return undefined;
      const type = partType(array.type);
      if (!isAssignable(element.type, type) || (type.kind === 'CHAR' && element.type.kind === 'VARCHAR'))
        return undefined;
      const result = returns(array.type, element.type);
      return callOf(name, [array, cast(element, type)], result, array.type.nullable || name === 'ARRAY_POSITION');
    },
    compile: (_, args) => withNulls((items: Row | null, element: Value) => items && operation(items, element), args),
  };
}

function widened(array: DataType, element: DataType): DataType {
  return element.nullable ? arrayOf(withNullable(partType(array), true)) : array;
}

/** A function of arrays or maps that all take their common type. */
export function ofAlike(takes: string, operation: (...values: never[]) => Value): SqlFunction {
  return {
    takes,
    bind(written, { name }) {
      const type = matchSignature(takes, written) && commonType(written.map((arg) => arg.type));
      return (
        type &&
        callOf(
          name,
          written.map((arg) => cast(arg, type)),
          type,
        )
      );
    },
    compile: (_, args) => nullOnNull(operation, args),
  };
}

/** The same function, for arrays whose elements pass a test. */
function forElements(what: string, test: (type: DataType) => boolean, definition: SqlFunction): SqlFunction {
  return {
    ...definition,
    takes: definition.takes.replace('array', `array of ${what}`),
    bind: (args, site) =>
      args[0]?.type.kind === 'ARRAY' && test(elementType(args)) ? definition.bind(args, site) : undefined,
  };
}

function ordered(definition: SqlFunction): SqlFunction {
  return forElements('values that are not nested', (type) => !type.parts, definition);
}

function extreme(sign: number): SqlFunction {
  const better = (best: Value, item: Value): Value =>
    item !== null && (best === null || compareValues(item, best) * sign > 0) ? item : best;
  return ordered(nullable(scalar('array', elementType, (items: Row) => items.reduce(better, null))));
}

function keeping(shared: boolean): SqlFunction {
  return ofAlike('array, array', (items: Row, others: Row) => {
    const keys = new Set(others.map(valueKey));
    return distinctValues(items).filter((item) => keys.has(valueKey(item)) === shared);
  });
}

/** Both ends are included. A negative position counts from the end, and one before the start is the start. */
function slice(items: Row, start: number, end: number = items.length): Row {
  const position = (written: number): number => (written < 0 ? items.length + written + 1 : written || 1);
  return items.slice(Math.max(position(start), 1) - 1, Math.max(position(end), 0));
}

function sorted(items: Row, ascending: boolean = true, nullsFirst: boolean = ascending): Row {
  const nulls = items.filter((item) => item === null);
  const rest = items.filter((item) => item !== null).sort((a, b) => compareValues(a, b) * (ascending ? 1 : -1));
  return nullsFirst ? [...nulls, ...rest] : [...rest, ...nulls];
}

function joined(items: readonly (string | null)[], separator: string, ifNull?: string): string {
  const texts = items.flatMap((item) => item ?? ifNull ?? []);
  checkTextLength(
    texts.reduce((length, text) => length + text.length + separator.length, -separator.length),
    'ARRAY_JOIN',
  );
  return texts.join(separator);
}

function onlyElement(items: Row): Value {
  if (items.length <= 1) return items[0] ?? null;
  throw runtimeError(`ELEMENT is given an array of ${items.length} items`, 'For the first, write array[1].');
}

/** Split into its UTF-16 units, a character that has two becomes two question marks. */
function split(text: string, separator: string): Row {
  if (text === '') return [];
  return limited(separator === '' ? text.replace(/[\ud800-\udfff]/g, '?').split('') : text.split(separator), 'SPLIT');
}

export const arrays: Family = {
  ELEMENT: nullable(scalar('array', elementType, onlyElement)),
  ARRAY_APPEND: withElement(widened, (items, element) => limited([...items, element], 'ARRAY_APPEND')),
  ARRAY_PREPEND: withElement(widened, (items, element) => limited([element, ...items], 'ARRAY_PREPEND')),
  ARRAY_REMOVE: withElement(
    (array) => array,
    (items, element) => items.filter((item) => !sameValue(item, element)),
  ),
  ARRAY_CONTAINS: withElement(
    () => BOOLEAN,
    (items, element) => items.some((item) => sameValue(item, element)),
  ),
  ARRAY_POSITION: withElement(
    () => INT,
    (items, element) => (element === null ? null : items.findIndex((item) => sameValue(item, element)) + 1),
  ),
  ARRAY_DISTINCT: scalar('array', ownType, distinctValues),
  ARRAY_REVERSE: scalar('array', ownType, (items: Row) => items.toReversed()),
  ARRAY_SLICE: scalar('array, int, int?', ownType, slice),
  ARRAY_SORT: ordered(scalar('array, boolean?, boolean?', ownType, sorted)),
  ARRAY_MAX: extreme(1),
  ARRAY_MIN: extreme(-1),
  ARRAY_CONCAT: ofAlike('array…', (...lists: Row[]) => limited(lists, 'ARRAY_CONCAT').flat()),
  ARRAY_UNION: ofAlike('array, array', (a: Row, b: Row) => limited(distinctValues([...a, ...b]), 'ARRAY_UNION')),
  ARRAY_EXCEPT: keeping(false),
  ARRAY_INTERSECT: keeping(true),
  ARRAY_JOIN: forElements('text', isText, nullable(scalar('array, text, text?', STRING, joined))),
  SPLIT: nullable(scalar('text, text', arrayOf(STRING), split)),
};
