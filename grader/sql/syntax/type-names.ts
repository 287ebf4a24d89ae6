import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import {
  arrayOf,
  type Column,
  type DataType,
  dataType,
  MAX_LENGTH,
  mapOf,
  multisetOf,
  rowOf,
  type TypeKind,
} from '../../model/types.ts';
import type { Name, UnsupportedSyntax } from './ast.ts';
import { limitParts } from './type-size.ts';

interface Spelling {
  readonly kind: TypeKind;
  /** The precision when none is written. */
  readonly precision?: number;
  /** Set where a precision may be written. Flink lowers a greater one to this without a word. */
  readonly limit?: number;
}

const CHAR: Spelling = { kind: 'CHAR', precision: 1, limit: MAX_LENGTH };
const VARCHAR: Spelling = { kind: 'VARCHAR', precision: MAX_LENGTH, limit: MAX_LENGTH };
const VARBINARY: Spelling = { ...VARCHAR, kind: 'VARBINARY' };
const DECIMAL: Spelling = { kind: 'DECIMAL', precision: 10, limit: 38 };

const SPELLINGS: Readonly<Record<string, Spelling>> = {
  BOOLEAN: { kind: 'BOOLEAN' },
  TINYINT: { kind: 'TINYINT' },
  SMALLINT: { kind: 'SMALLINT' },
  INT: { kind: 'INT' },
  INTEGER: { kind: 'INT' },
  BIGINT: { kind: 'BIGINT' },
  FLOAT: { kind: 'FLOAT' },
  DOUBLE: { kind: 'DOUBLE' },
  'DOUBLE PRECISION': { kind: 'DOUBLE' },
  DECIMAL,
  DEC: DECIMAL,
  NUMERIC: DECIMAL,
  CHAR,
  CHARACTER: CHAR,
  VARCHAR,
  'CHAR VARYING': VARCHAR,
  'CHARACTER VARYING': VARCHAR,
  STRING: { kind: 'VARCHAR', precision: MAX_LENGTH },
  BINARY: { ...CHAR, kind: 'BINARY' },
  VARBINARY,
  'BINARY VARYING': VARBINARY,
  BYTES: { kind: 'VARBINARY', precision: MAX_LENGTH },
  DATE: { kind: 'DATE' },
  TIME: { kind: 'TIME', limit: 0 },
  TIMESTAMP: { kind: 'TIMESTAMP', precision: 6, limit: 9 },
  TIMESTAMP_LTZ: { kind: 'TIMESTAMP_LTZ', precision: 6, limit: 9 },
};

/** Flink's names for the types of other databases. */
const EQUIVALENTS: Readonly<Record<string, string>> = {
  TEXT: 'STRING',
  VARCHAR2: 'STRING',
  NVARCHAR: 'STRING',
  REAL: 'FLOAT',
  FLOAT4: 'FLOAT',
  FLOAT8: 'DOUBLE',
  FLOAT64: 'DOUBLE',
  NUMBER: 'DECIMAL(p, s)',
  INT4: 'INT',
  INT8: 'BIGINT',
  INT64: 'BIGINT',
  LONG: 'BIGINT',
  HUGEINT: 'DECIMAL(38, 0)',
  BOOL: 'BOOLEAN',
  DATETIME: 'TIMESTAMP(3)',
  TIMESTAMPTZ: 'TIMESTAMP_LTZ(3)',
  BLOB: 'BYTES',
};

/** The type of an upper-case name and the numbers in parentheses behind it. */
export function namedType(name: string, sizes: readonly number[], place: Place): DataType {
  const spelling = SPELLINGS[name];
  if (!spelling) {
    const fix = EQUIVALENTS[name] ?? 'one such as INT, BIGINT, DECIMAL(10, 2), DOUBLE, STRING or TIMESTAMP(3)';
    throw new InvalidSubmission('unknown-type', `Flink has no type ${name}. Use ${fix}.`, place);
  }
  const { kind, limit } = spelling;
  const allowed = kind === 'DECIMAL' ? 2 : limit === undefined ? 0 : 1;
  if (sizes.length > allowed) {
    const message = `${name} takes ${allowed ? 'one number' : 'no number'} in parentheses. Remove the rest.`;
    throw new InvalidSubmission('bad-type', message, place);
  }
  const [written, scale = 0] = sizes;
  const precision = written === undefined ? (spelling.precision ?? 0) : Math.min(written, limit ?? 0);
  if (kind === 'DECIMAL' && (precision === 0 || scale > precision)) {
    const message = 'DECIMAL(p, s) has p digits in all, from 1 to 38, and s of them follow the point. Raise p.';
    throw new InvalidSubmission('bad-type', message, place);
  }
  return dataType(kind, precision, scale);
}

type WrittenType = DataType | UnsupportedSyntax;

/** `kind` is the keyword as the grammar reads it. The fields of a ROW have names. */
export function nestedType(
  kind: string,
  written: readonly { name?: Name; type: WrittenType }[],
  place: Place,
): WrittenType {
  const parts: Column[] = [];
  for (const { name, type } of written) {
    if (type.kind === 'unsupported') return type;
    if (name && parts.some((part) => part.name === name.text)) {
      throw new InvalidSubmission('bad-type', `This ROW has two fields called ${name.text}. Rename one.`, name.place);
    }
    parts.push({ name: name?.text ?? '', type });
  }
  if (kind === 'ROW ') return limitParts(rowOf(parts), place);
  const { type } = at(parts, 0);
  if (kind === 'MAP ') return limitParts(mapOf(type, at(parts, 1).type), place);
  return limitParts(kind === 'ARRAY ' ? arrayOf(type) : multisetOf(type), place);
}
