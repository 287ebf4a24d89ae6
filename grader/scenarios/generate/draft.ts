import type { Row } from '../../model/values.ts';

/** When a row of a table happens and arrives, before it has any values. */
export interface Slot {
  readonly time: number;
  /** On the same scale as `time`. Events are put in this order. */
  arrival: number;
  /** The row that it refers to in each parent table. A table is absent where it is to match none. */
  readonly parents: ReadonlyMap<string, Draft>;
  /** Shared by slots that are to hold much the same values: the first of them to get a row. */
  readonly family: { row?: Row };
  /** Whether it is there to refer to its parents, so that no NULL may take a key's place. */
  readonly visits: boolean;
  /** Whether it must add a row, or a version of one, where it could otherwise revise any earlier row. */
  readonly adds?: boolean;
}

/** A change to a table, before it is spelled as that table's kind of changelog. */
export interface Draft {
  readonly slot: Slot;
  readonly time: number;
  /** Equal for the versions of one row. */
  readonly identity: string;
  readonly row: Row;
  readonly deletes: boolean;
}
