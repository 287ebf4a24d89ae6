import { keyText } from '../../model/format.ts';
import { parseValue } from '../../model/parse-value.ts';
import { type Column, type DataType, isFloating, isNumeric, isText, isTimestamp, sameType } from '../../model/types.ts';
import type { Value } from '../../model/values.ts';

/** Ids in text are padded to this many digits, so that they rise as text too. */
const ID_DIGITS = 4;

/** Whether values of one type can stand in a column of the other. */
export function comparable(a: DataType, b: DataType): boolean {
  return a.kind === b.kind || [isNumeric, isText, isTimestamp].some((family) => family(a) && family(b));
}

/** Undefined where the other type cannot hold the value exactly. */
export function convert(value: Value, from: DataType, to: DataType): Value | undefined {
  if (value === null) return to.nullable ? null : undefined;
  return sameType(from, to) ? value : parseValue(keyText(value, from), to);
}

export function holdsIds(type: DataType): boolean {
  return (isNumeric(type) || isText(type)) && !isFloating(type) && idValue(type, '', 10 ** ID_DIGITS - 1) !== undefined;
}

export function idValue(type: DataType, prefix: string, id: number): Value | undefined {
  if (!isText(type)) return parseValue(String(id), type);
  const digits = String(id).padStart(ID_DIGITS, '0');
  const room = Math.max(0, type.precision - ID_DIGITS);
  return parseValue((type.kind === 'CHAR' ? prefix.padEnd(room, '0') : prefix).slice(0, room) + digits, type);
}

/** A value that is not among those taken, if the type has one at hand. */
export function madeUp({ name, type }: Column, taken: readonly Value[]): Value | undefined {
  for (let n = 1; n <= taken.length + 2; n++) {
    const letters = String.fromCharCode(65 + ((n - 1) % 26)).repeat(Math.min(type.precision, 255));
    const spellings = type.kind === 'CHAR' ? [letters] : [`${name}-${n}`, `${n}`, letters, `${n % 2 === 0}`];
    const value = spellings.map((text) => parseValue(text, type)).find((parsed) => parsed !== undefined);
    if (value !== undefined && !taken.includes(value)) return value;
  }
  return undefined;
}
