import { DAY } from '../../model/time.ts';
import { sameValue, type Value } from '../../model/values.ts';

/** The long stream spans some hundreds of gaps, and must end within the years that a timestamp can hold. */
export const LONGEST_GAP: number = 400 * DAY;

/** A spec's `generate` key, with what is `typical` laid over what it promises. `recipeOf` fills in the defaults. */
export interface GenerateSpec extends StreamRule {
  /** The same without anything `typical`: all that an answer may rely on, and all that the search keeps to. */
  readonly promised?: StreamRule;
}

export interface StreamRule {
  readonly scenarios?: number;
  readonly events?: number;
  readonly gaps?: readonly number[];
  readonly tick?: number;
  readonly waits?: readonly number[];
  /** No two rows arrive exactly this long apart on the wall clock. */
  readonly neverApart?: readonly number[];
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
  /** With false, `unique` ids come in any order. */
  readonly rising?: boolean;
  readonly fresh?: boolean;
  readonly references?: ColumnName;
  readonly misses?: boolean;
  readonly nulls?: boolean;
}

export interface ColumnName {
  readonly table: string;
  readonly column: string;
}

/** Whether a column's promise allows a value of its type. For a timestamp, `range` is not about the value. */
export function allows(rule: ColumnRule, value: Value): boolean {
  const { values, range, nulls } = rule;
  if (value === null) return nulls ?? (values?.includes(null) || !saysWhichValues(rule));
  if (values) return values.some((other) => sameValue(other, value));
  return !range || ((typeof value === 'number' || typeof value === 'bigint') && range[0] <= value && value <= range[1]);
}

export function saysWhichValues({ values, range, unique, fresh, references }: ColumnRule): boolean {
  return Boolean(values || range || unique || fresh || references);
}
