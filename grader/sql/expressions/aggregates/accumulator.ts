import type { Row, Value } from '../../../model/values.ts';

/** The running state of one aggregate call, for one group, window or frame. */
export interface Accumulator {
  add(row: Row): void;
  /** Only where it was created to retract. */
  retract(row: Row): void;
  /** Takes in the rows of another of the same call, as if they came later. The other one is left as it is. */
  merge(other: this): void;
  value(): Value;
  /** The entries that it retains, besides its fixed fields. */
  readonly size: number;
}

/** Reads an argument from a row. */
export type Reader = (row: Row) => Value;
