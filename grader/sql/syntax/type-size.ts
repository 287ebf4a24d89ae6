import { LimitExceeded, type Place } from '../../model/errors.ts';
import type { DataType } from '../../model/types.ts';
import { MAX_TYPE_PARTS } from './limits.ts';

/** Gives back a nested type that was just built. `ROW(r, r)` doubles one, and a query can repeat that. */
export function limitParts(type: DataType, place: Place | undefined): DataType {
  if (countParts(type) <= MAX_TYPE_PARTS) return type;
  const message = `This type has more than the limit of ${MAX_TYPE_PARTS} elements and fields, at all depths. Nest less.`;
  throw new LimitExceeded('type-too-large', message, place);
}

function countParts({ parts = [] }: DataType): number {
  return parts.reduce((count, { type }) => count + 1 + countParts(type), 0);
}
