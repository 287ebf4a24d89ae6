import { at } from '../model/arrays.ts';
import { parseDecimal, rescale } from '../model/decimal.ts';
import { Unsupported } from '../model/errors.ts';
import { FINAL_WATERMARK } from '../model/table.ts';
import { fromNanos } from '../model/time.ts';
import type { Step } from '../model/trace.ts';
import { type Column, type DataType, dataType, isMapping, itemType, rowOf, withNullable } from '../model/types.ts';
import { type Entry, mappingOf, type Value } from '../model/values.ts';
import { parseType } from '../sql/syntax/parse.ts';
import type { Answer, WireStep, WireValue } from './protocol.ts';

export function readColumns({ columns }: Answer): Column[] {
  return columns.map(({ name, type }) => ({ name, type: readType(name, type.replace(/ \*\w+\*$/, '')) }));
}

export function readSteps(
  steps: readonly WireStep[],
  columns: readonly Column[],
  watermarked: readonly string[],
): Step[] {
  return steps.map(({ changes, watermarks }, index) => ({
    event: index === steps.length - 1 ? 'end' : index + 1,
    changes: changes.map(({ kind, row }) => ({
      kind,
      row: row.map((text, i) => readValue(text, at(columns, i).type)),
    })),
    watermarks: Object.fromEntries(
      Object.entries(watermarks)
        .filter(([table]) => watermarked.includes(table))
        .map(([table, time]) => [table, Number.isSafeInteger(time) ? time : FINAL_WATERMARK]),
    ),
  }));
}

function readType(column: string, text: string): DataType {
  if (/^INTERVAL [^<]*$/.test(text)) {
    const kind = /YEAR|MONTH/.test(text) ? 'INTERVAL_YEAR_MONTH' : 'INTERVAL_DAY_TIME';
    return withNullable(dataType(kind), !text.endsWith('NOT NULL'));
  }
  try {
    return parseType(text);
  } catch {
    throw new Unsupported(`The column ${column} is of type ${text}, which cannot be checked.`);
  }
}

function readValue(text: WireValue, type: DataType): Value {
  const { kind, scale, parts = [] } = type;
  if (text === null) return null;
  if (typeof text !== 'string') {
    if (isMapping(type)) return mappingOf(text.map((entry) => readValue(entry, rowOf(parts)) as Entry));
    return text.map((item, index) => readValue(item, itemType(type, index)));
  }
  switch (kind) {
    case 'CHAR':
    case 'VARCHAR':
    case 'BINARY':
    case 'VARBINARY':
      return text;
    case 'BOOLEAN':
      return text === 'true';
    case 'BIGINT':
      return BigInt(text);
    case 'DECIMAL':
      return unscaled(text, scale);
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return fromNanos(unscaled(text, 6));
    default:
      return Number(text);
  }
}

function unscaled(text: string, scale: number): bigint {
  const decimal = parseDecimal(text);
  if (!decimal) throw new Error(`Flink sent ${text} for a number`);
  return rescale(decimal.unscaled, decimal.scale, scale);
}
