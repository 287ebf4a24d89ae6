import { DAY } from '../../model/time.ts';
import type { Value } from '../../model/values.ts';

/** The long stream spans some hundreds of gaps, and must end within the years that a timestamp can hold. */
export const LONGEST_GAP: number = 400 * DAY;

/** A spec's `generate` key, as its author wrote it. Whatever is undefined gets its default in `recipeOf`. */
export interface GenerateSpec {
  readonly scenarios?: number;
  readonly events?: number;
  readonly gaps?: readonly number[];
  readonly tick?: number;
  readonly waits?: readonly number[];
  readonly disorder?: boolean;
  readonly tables?: ReadonlyMap<string, TableRule>;
}

export interface TableRule {
  readonly weight?: number;
  readonly updates?: boolean;
  readonly deletes?: boolean;
  readonly ties?: boolean;
  readonly outOfOrder?: boolean;
  readonly versionedBy?: readonly string[];
  readonly mirrors?: string;
  readonly columns?: ReadonlyMap<string, ColumnRule>;
}

export interface ColumnRule {
  readonly values?: readonly Value[];
  /** For a timestamp, milliseconds from the row's event time. */
  readonly range?: readonly [number | bigint, number | bigint];
  readonly unique?: boolean;
  readonly fresh?: boolean;
  readonly references?: ColumnName;
  readonly misses?: boolean;
  readonly nulls?: boolean;
}

export interface ColumnName {
  readonly table: string;
  readonly column: string;
}
