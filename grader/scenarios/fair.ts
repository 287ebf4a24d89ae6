// An input of our making counts against an answer only if a right answer exists, in the answer's language.
import { batchAnswerIfAny } from '../batch/batch.ts';
import type { Language, Spec } from '../course/exercise.ts';
import { fitsPrecision } from '../model/decimal.ts';
import { toJson } from '../model/format.ts';
import { fromJson } from '../model/parse-value.ts';
import type { InputEvent } from '../model/table.ts';
import { type Column, type DataType, isFloating, isText, isTimestamp, MAX_LENGTH } from '../model/types.ts';
import { mapParts, type Row, type Value } from '../model/values.ts';
import { OPERATOR_DIGITS } from './limits.ts';

/** Whether an input keeps the promises that taking events out of it could break. */
export function keepsApart({ generate }: Spec, events: readonly InputEvent[]): boolean {
  const arrivals = new Set<number>();
  let clock = 0;
  return events.every((event) => {
    if (event.type === 'wait') clock += event.duration;
    if (event.type !== 'row') return true;
    arrivals.add(clock);
    return !generate?.neverApart?.some((distance) => arrivals.has(clock - distance));
  });
}

/** Whether `batch` runs on an input, and all that goes in and comes out fits its column and the language. */
export async function fits(spec: Spec, language: Language, events: readonly InputEvent[]): Promise<boolean> {
  const expected = keepsApart(spec, events) ? await batchAnswerIfAny(spec, events) : undefined;
  if (!expected?.every((row) => holds(row, spec.output.columns, fitsType))) return false;
  if (language === 'sql') return true;
  const columnsOf = new Map(spec.tables.map(({ name, columns }) => [name, columns]));
  return (
    expected.every((row) => holds(row, spec.output.columns, fitsDouble)) &&
    events.every((event) => event.type !== 'row' || holds(event.row, columnsOf.get(event.table) ?? [], fitsDouble))
  );
}

function holds(row: Row, columns: readonly Column[], test: (value: Value, type: DataType) => boolean): boolean {
  return columns.every(({ type }, index) => test(row[index] ?? null, type));
}

function fitsType(value: Value, type: DataType): boolean {
  if (value === null) return type.nullable;
  if (type.kind === 'DECIMAL') return fitsPrecision(value as bigint, type.precision);
  if (isText(type) && type.precision === MAX_LENGTH) return true;
  return isTimestamp(type) || fromJson(toJson(value, type), type) !== undefined;
}

/** The digits are counted down to the column's last decimal, since an operator must get those right too. */
function fitsDouble(value: Value, type: DataType): boolean {
  if (typeof value === 'bigint') return isTimestamp(type) || fitsPrecision(value, OPERATOR_DIGITS);
  if (typeof value === 'number') return isFloating(type) || Math.abs(value) < 10 ** OPERATOR_DIGITS;
  if (value === null || typeof value !== 'object') return true;
  let all = true;
  mapParts(value, type, (part, partType) => {
    all &&= fitsDouble(part, partType);
    return part;
  });
  return all;
}
