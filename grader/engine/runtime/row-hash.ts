import type { DataType } from '../../model/types.ts';
import type { Row, Value } from '../../model/values.ts';

/** Flink's `BinaryRowData.hashCode()`: MurmurHash3 of the row's bytes. */
export function rowHash(row: Row, types: readonly DataType[]): number {
  // A byte for the RowKind and a bit for each NULL, eight bytes for each value, then whatever did not fit in those.
  const header = 8 * Math.ceil((types.length + 8) / 64);
  const fixed = Buffer.alloc(header + 8 * types.length);
  const parts: Buffer[] = [fixed];
  let size = fixed.length;
  for (const [index, type] of types.entries()) {
    const value = row[index] ?? null;
    const slot = header + 8 * index;
    if (value === null) {
      fixed.writeUInt8(fixed.readUInt8(1 + (index >> 3)) | (1 << (index & 7)), 1 + (index >> 3));
      continue;
    }
    const overflow = write(fixed, slot, value, type);
    if (!overflow) continue;
    fixed.writeInt32LE(size, slot + 4);
    parts.push(overflow);
    size += overflow.length;
  }
  return murmur(parts.length === 1 ? fixed : Buffer.concat(parts));
}

/** Fills the value's slot, and returns the bytes that go behind the slots, if any. */
function write(bytes: Buffer, slot: number, value: NonNullable<Value>, type: DataType): Buffer | undefined {
  if (typeof value === 'string') {
    const text = Buffer.from(value, type.kind.endsWith('BINARY') ? 'latin1' : 'utf8');
    if (text.length > 7) return spill(bytes, slot, text, 8 * Math.ceil(text.length / 8));
    text.copy(bytes, slot);
    bytes.writeUInt8(0x80 | text.length, slot + 7);
    return undefined;
  }
  if (type.kind === 'DECIMAL' && type.precision > 18) return spill(bytes, slot, twosComplement(BigInt(value)), 16);
  if (type.kind.startsWith('TIMESTAMP') && type.precision > 3) {
    const milliseconds = Buffer.alloc(8);
    milliseconds.writeBigInt64LE(BigInt(value));
    return milliseconds;
  }
  if (type.kind === 'DOUBLE') bytes.writeDoubleLE(Number(value), slot);
  else if (type.kind === 'FLOAT') bytes.writeFloatLE(Number(value), slot);
  else bytes.writeBigUInt64LE(BigInt.asUintN(BITS[type.kind] ?? 64, BigInt(value)), slot);
  return undefined;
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

function murmur(bytes: Buffer): number {
  let hash = 42;
  for (let offset = 0; offset < bytes.length; offset += 4) {
    hash ^= Math.imul(rotate(Math.imul(bytes.readInt32LE(offset), 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotate(hash, 13), 5) + 0xe6546b64) | 0;
  }
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}
