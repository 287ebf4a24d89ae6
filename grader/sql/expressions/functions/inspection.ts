// Functions that show a value, or its type, as Java sees it.
import { at } from '../../../model/arrays.ts';
import { millisOf, nanosOf, type Timestamp } from '../../../model/time.ts';
import { type DataType, INT, isText, STRING, typeName } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { isBinary, isInterval } from '../common-type.ts';
import { literal } from '../expr.ts';
import { javaFormat } from '../values/java-format.ts';
import { longHash, stringHash } from '../values/java-hash.ts';
import { callOf, type Family, prepared, spelledOut, typeAt, withNulls } from './definition.ts';
import { matchSignature } from './signature.ts';

/** `serializable` asks for the longer names. */
function describe(type: DataType, serializable: boolean): string {
  const { kind, precision, parts } = type;
  let name = typeName(type);
  if (parts) {
    const inner = parts.map((part) => (kind === 'ROW' ? `\`${part.name}\` ` : '') + describe(part.type, serializable));
    name = `${kind}<${(kind === 'MULTISET' ? inner.slice(0, 1) : inner).join(', ')}>`;
  } else if (serializable && (kind === 'VARCHAR' || kind === 'VARBINARY')) {
    name = `${kind}(${precision})`;
  } else if (serializable && kind === 'TIMESTAMP_LTZ') {
    name = `TIMESTAMP(${precision}) WITH LOCAL TIME ZONE`;
  }
  return type.nullable ? name : `${name} NOT NULL`;
}

function hashCode(value: Value, type: DataType): number {
  if (isText(type)) return Math.abs(stringHash(String(value))) | 0;
  switch (type.kind) {
    case 'BOOLEAN':
      return value ? 1231 : 1237;
    case 'BIGINT':
      return longHash(value as bigint);
    case 'FLOAT':
      return at([...new Int32Array(Float32Array.of(Number(value)).buffer)], 0);
    case 'DOUBLE':
      return longHash(at([...new BigInt64Array(Float64Array.of(Number(value)).buffer)], 0));
    case 'DECIMAL':
      return (31 * bigIntegerHash(value as bigint) + type.scale) | 0;
    case 'TIMESTAMP':
      return (31 * longHash(BigInt(millisOf(value as Timestamp))) + nanosOf(value as Timestamp)) | 0;
    default:
      return Number(value);
  }
}

function bigIntegerHash(value: bigint): number {
  if (value < 0n) return -bigIntegerHash(-value);
  return value === 0n ? 0 : (31 * bigIntegerHash(value >> 32n) + Number(BigInt.asUintN(32, value))) | 0;
}

const hashing = prepared('value that is not nested', INT, ({ args }) => {
  const type = typeAt(args, 0);
  return (value: Value) => hashCode(value, type);
});

const isHashable = (type: DataType): boolean => !isBinary(type) && !isInterval(type) && type.kind !== 'TIMESTAMP_LTZ';

export const inspection: Family = {
  PRINTF: {
    takes: 'text, then any values',
    bind(written, { name }) {
      const args = matchSignature(written.length > 1 ? 'text, value…' : 'text', written);
      return args && callOf(name, args, STRING, true);
    },
    compile({ args }, evaluators) {
      const typed = (value: Value, index: number) => ({ value, type: typeAt(args, index + 1) });
      return withNulls(
        (format: string | null, ...values: Value[]) => format && javaFormat(format, values.map(typed)),
        evaluators,
      );
    },
  },
  HASH_CODE: {
    ...hashing,
    takes: 'a number, a text, a boolean, a DATE, a TIME or a TIMESTAMP',
    bind: (args, site) => (args.every(({ type }) => isHashable(type)) ? hashing.bind(args, site) : undefined),
  },
  TYPEOF: spelledOut('value, boolean?', (_, { type }, serializable) =>
    serializable && serializable.kind !== 'literal'
      ? undefined
      : literal(describe(type, serializable?.value === true), STRING),
  ),
  CURRENT_DATABASE: spelledOut('', () => literal('default_database', STRING)),
};
