import { at } from '../model/arrays.ts';
import { parseDecimal, rescale } from '../model/decimal.ts';
import { Unsupported } from '../model/errors.ts';
import { FINAL_WATERMARK } from '../model/table.ts';
import type { Step } from '../model/trace.ts';
import { type Column, type DataType, dataType, withNullable } from '../model/types.ts';
import type { Value } from '../model/values.ts';
import { parseType } from '../sql/syntax/parse.ts';
import type { Answer, WireStep } from './protocol.ts';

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
    throw new Unsupported(`The column ${column} is of type ${text}, and only scalar columns can be checked.`);
  }
}

function readValue(text: string | null, { kind, scale }: DataType): Value {
  if (text === null) return null;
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
    case 'DECIMAL': {
      const decimal = parseDecimal(text);
      return decimal ? rescale(decimal.unscaled, decimal.scale, scale) : null;
    }
    default:
      return Number(text);
  }
}
