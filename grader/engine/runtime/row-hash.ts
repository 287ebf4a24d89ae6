import { millisOf, nanosOf, type Timestamp } from '../../model/time.ts';
import { type DataType, isFloating, partType } from '../../model/types.ts';
import { isList, type NestedValue, type Row, type Value } from '../../model/values.ts';
import { murmur } from '../../sql/expressions/values/java-hash.ts';

/** Flink's `BinaryRowData.hashCode()`: MurmurHash3 of the row's bytes. */
export function rowHash(row: Row, types: readonly DataType[]): number {
  return murmur(rowBytes(row, types));
}

/** A byte for the RowKind and a bit for each NULL, then eight bytes for each value. */
function rowBytes(row: Row, types: readonly DataType[]): Buffer {
  return laidOut(row, types, { firstNullBit: 8, header: 8 * Math.ceil((types.length + 8) / 64), width: 8 });
}

/** The length and a bit for each NULL, then as many bytes for each item as its type needs. */
function arrayBytes(items: Row, type: DataType): Buffer {
  const width = type.kind === 'BOOLEAN' ? 1 : type.kind === 'FLOAT' ? 4 : (BITS[type.kind] ?? 64) / 8;
  const types = items.map(() => type);
  const bytes = laidOut(items, types, { firstNullBit: 32, header: 4 + 4 * Math.ceil(items.length / 32), width });
  bytes.writeInt32LE(items.length);
  return bytes;
}

function nestedBytes(value: NestedValue, type: DataType): Buffer {
  if (isList(value)) {
    const types = (type.parts ?? []).map((part) => part.type);
    return type.kind === 'ROW' ? rowBytes(value, types) : arrayBytes(value, partType(type));
  }
  const side = (index: number): Buffer =>
    arrayBytes(
      value.entries.map((entry) => entry[index] ?? null),
      partType(type, index),
    );
  const [size, keys] = [Buffer.alloc(4), side(0)];
  size.writeInt32LE(keys.length);
  return Buffer.concat([size, keys, side(1)]);
}

interface Layout {
  readonly firstNullBit: number;
  readonly header: number;
  readonly width: number;
}

/** The header, a slot for each value, then whatever did not fit in those. */
function laidOut(values: Row, types: readonly DataType[], { firstNullBit, header, width }: Layout): Buffer {
  const fixed = Buffer.alloc(inWords(header + width * types.length));
  const parts: Buffer[] = [fixed];
  let size = fixed.length;
  for (const [index, type] of types.entries()) {
    const value = values[index] ?? null;
    const [slot, bit] = [header + width * index, firstNullBit + index];
    if (value === null) {
      fixed.writeUInt8(fixed.readUInt8(bit >> 3) | (1 << (bit & 7)), bit >> 3);
      continue;
    }
    const overflow = write(fixed, slot, value, type);
    if (!overflow) continue;
    fixed.writeInt32LE(size, slot + 4);
    parts.push(overflow);
    size += overflow.length;
  }
  return parts.length === 1 ? fixed : Buffer.concat(parts);
}

/** Fills the value's slot, and returns the bytes that go behind the slots, if any. */
function write(bytes: Buffer, slot: number, value: NonNullable<Value>, type: DataType): Buffer | undefined {
  if (typeof value === 'object') {
    const content = nestedBytes(value, type);
    return spill(bytes, slot, content, inWords(content.length));
  }
  if (typeof value === 'string') {
    const text = Buffer.from(value, type.kind.endsWith('BINARY') ? 'latin1' : 'utf8');
    if (text.length > 7) return spill(bytes, slot, text, inWords(text.length));
    text.copy(bytes, slot);
    bytes.writeUInt8(0x80 | text.length, slot + 7);
    return undefined;
  }
  if (type.kind === 'DECIMAL' && type.precision > 18) return spill(bytes, slot, twosComplement(BigInt(value)), 16);
  if (type.kind.startsWith('TIMESTAMP') && type.precision > 3) {
    const milliseconds = Buffer.alloc(8);
    milliseconds.writeBigInt64LE(BigInt(millisOf(value as Timestamp)));
    bytes.writeInt32LE(nanosOf(value as Timestamp), slot);
    return milliseconds;
  }
  const bits = type.kind === 'BOOLEAN' ? 8 : BITS[type.kind];
  if (isFloating(type)) bytes[type.kind === 'FLOAT' ? 'writeFloatLE' : 'writeDoubleLE'](Number(value), slot);
  else if (bits) bytes.writeIntLE(Number(value), slot, bits / 8);
  else bytes.writeBigInt64LE(BigInt.asIntN(64, BigInt(value)), slot);
  return undefined;
}

function inWords(length: number): number {
  return 8 * Math.ceil(length / 8);
}

const BITS: Partial<Record<DataType['kind'], number>> = {
  TINYINT: 8,
  SMALLINT: 16,
  INT: 32,
  DATE: 32,
  TIME: 32,
  INTERVAL_YEAR_MONTH: 32,
};

function spill(bytes: Buffer, slot: number, content: Buffer, paddedLength: number): Buffer {
  bytes.writeInt32LE(content.length, slot);
  return Buffer.concat([content], paddedLength);
}

/** Big-endian, in the fewest bytes. */
function twosComplement(value: bigint): Buffer {
  let length = 1;
  while (BigInt.asIntN(8 * length, value) !== value) length++;
  return Buffer.from(
    BigInt.asUintN(8 * length, value)
      .toString(16)
      .padStart(2 * length, '0'),
    'hex',
  );
}
