import { fitsPrecision, parseDecimal, rescale } from '../model/decimal.ts';
import { DAY } from '../model/time.ts';
import type { DataType, IntegerKind } from '../model/types.ts';
import type { Value } from '../model/values.ts';
import { parseTime, parseTimestamp } from './parse-time.ts';
import { parseBoolean } from './yaml-node.ts';

const INTEGER_BITS: Readonly<Record<IntegerKind, number>> = { TINYINT: 8, SMALLINT: 16, INT: 32, BIGINT: 64 };

/** No number or time is written this long, and reading one that is would be slow. */
const LONGEST_LITERAL = 400;

/** Reads text as a value of a type, exactly: undefined where it would have to round, cut or guess. */
export function parseValue(text: string, type: DataType): Value | undefined {
  switch (type.kind) {
    case 'CHAR':
    case 'VARCHAR':
      return text.length <= type.precision || [...text].length <= type.precision ? text : undefined;
    case 'BINARY':
    case 'VARBINARY':
      return Buffer.byteLength(text) <= type.precision ? Buffer.from(text).toString('latin1') : undefined;
    default:
      return text.length > LONGEST_LITERAL ? undefined : parseLiteral(text.trim().replace(/^\u2212/, '-'), type);
  }
}

function parseLiteral(text: string, { kind, precision, scale }: DataType): Value | undefined {
  switch (kind) {
    case 'BOOLEAN':
      return parseBoolean(text);
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT':
    case 'BIGINT': {
      const value = parseExact(text, 0);
      if (value === undefined || BigInt.asIntN(INTEGER_BITS[kind], value) !== value) return undefined;
      return kind === 'BIGINT' ? value : Number(value);
    }
    case 'DECIMAL': {
      const value = parseExact(text, scale);
      return value !== undefined && fitsPrecision(value, precision) ? value : undefined;
    }
    case 'FLOAT':
    case 'DOUBLE': {
      if (/^(NaN|[+-]?Infinity)$/.test(text)) return Number(text);
      const value = kind === 'FLOAT' ? Math.fround(Number(text)) : Number(text);
      return parseDecimal(text) && Number.isFinite(value) ? value : undefined;
    }
    case 'DATE': {
      const time = parseTimestamp(text);
      return time !== undefined && time % DAY === 0 ? time / DAY : undefined;
    }
    case 'TIME':
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const time = kind === 'TIME' ? parseTime(text) : parseTimestamp(text);
      return time !== undefined && time % 10 ** Math.max(0, 3 - precision) === 0 ? time : undefined;
    }
    default:
      return undefined;
  }
}

function parseExact(text: string, scale: number): bigint | undefined {
  const decimal = parseDecimal(text);
  if (!decimal) return undefined;
  const value = rescale(decimal.unscaled, decimal.scale, scale);
  return rescale(value, scale, decimal.scale) === decimal.unscaled ? value : undefined;
}
