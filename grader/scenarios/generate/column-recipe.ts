import { madeUp } from '../../course/generate/values.ts';
import { distinct } from '../../model/arrays.ts';
import type { Random } from '../../model/random.ts';
import type { Table } from '../../model/table.ts';
import { type Column, isNumeric, isTimestamp } from '../../model/types.ts';
import type { Value } from '../../model/values.ts';
import { distinctValues } from '../../model/values.ts';
import { nestedValues } from '../nested-values.ts';
import { borrowedValues, type InspectedSpec, writtenRows, writtenValues } from '../written.ts';
import type { ClockColumn } from './clock-column.ts';
import { keyOf, type Link, looksUnique, mirrorsOf, namedLikeId, ruleOf } from './links.ts';
import { numberRange } from './number-range.ts';

/** Where a column's values come from. */
export type Source =
  | { readonly kind: 'clock' }
  /** A timestamp, this many milliseconds from the row's time. */
  | { readonly kind: 'offset'; readonly min: number; readonly max: number }
  | { readonly kind: 'values'; readonly values: readonly Value[] }
  | { readonly kind: 'range'; draw(random: Random, deck: string): Value }
  /** The ids are counted from 1, unless `nth` gives others. */
  | { readonly kind: 'unique' | 'fresh'; readonly prefix: string; nth?(count: number): Value | undefined }
  /** `strangers` are the written values of the column, for a row that is to match none of its parent's. */
  | { readonly kind: 'reference'; readonly strangers: readonly Value[] };

export interface ColumnRecipe extends Column {
  /** `table.column` */
  readonly id: string;
  readonly source: Source;
  readonly nulls: boolean;
  /** Set for a `reference`, and for `values` that are joined to another table's. */
  readonly link?: {
    readonly parent: string;
    readonly column: number;
    readonly unique: boolean;
    readonly misses: boolean;
    readonly alwaysMisses?: boolean;
  };
}

const FEWEST_VALUES = 3;

export function columnRecipe(
  spec: InspectedSpec,
  table: Table,
  column: Column,
  clock: ClockColumn | undefined,
  links: readonly Link[],
): ColumnRecipe {
  const link = links.find((candidate) => candidate.column === column);
  const rule = ruleOf(spec, table, column);
  const source = sourceOf(spec, table, column, clock, link);
  const written = writtenValues(spec, table, column).includes(null);
  const nullable = [table, ...mirrorsOf(spec, table)]
    .flatMap(({ columns }) => columns)
    .every(({ name, type }) => name !== column.name || type.nullable);
  // Where written scenarios show one row for each of the parent's ids, a right answer may rely on it.
  const oneToOne = link && looksUnique(spec, link.parent, link.parentColumn) && looksUnique(spec, table, column);
  return {
    ...column,
    id: `${table.name}.${column.name}`,
    source,
    nulls: source.kind !== 'clock' && nullable && (rule.nulls ?? written),
    link: link && {
      parent: link.parent.name,
      column: link.parent.columns.indexOf(link.parentColumn),
      unique: rule.unique ?? (!rule.references && oneToOne === true),
      misses: rule.misses ?? true,
    },
  };
}

function sourceOf(
  spec: InspectedSpec,
  table: Table,
  column: Column,
  clock: ClockColumn | undefined,
  link: Link | undefined,
): Source {
  const { values, range, fresh } = ruleOf(spec, table, column);
  const { name, type } = column;
  const written = writtenValues(spec, table, column).filter((value) => value !== null);
  if (table.columns.indexOf(column) === clock?.index) return { kind: 'clock' };
  if (values) return { kind: 'values', values };
  if (link) return { kind: 'reference', strangers: written };
  if (type.parts) {
    const made = nestedValues(
      type,
      written,
      (part, held) =>
        toppedUp(
          part,
          distinct(held).filter((value) => value !== null),
        ),
      false,
    );
    return { kind: 'values', values: distinctValues([...written, ...made]) };
  }
  if (isTimestamp(type)) {
    const offsets = range?.map(Number) ?? writtenOffsets(spec, table, column, clock);
    return { kind: 'offset', min: Math.min(...offsets), max: Math.max(...offsets) };
  }
  if (fresh || looksUnique(spec, table, column)) {
    return { kind: fresh ? 'fresh' : 'unique', prefix: /^\D*(?=\d+$)/.exec(String(written[0]))?.[0] ?? `${name}-` };
  }
  const dated = type.kind === 'DATE' || type.kind === 'TIME';
  const keyLike = keyOf(spec, table).includes(name) || namedLikeId(column);
  if (range || (dated && written.length < FEWEST_VALUES) || ((dated || isNumeric(type)) && !keyLike)) {
    const compared = spec.model.comparisons.filter((comparison) => comparison.column === name.toLowerCase());
    const [bounds, numbers] = dated ? [[], []] : [compared.map(({ constant }) => constant), spec.model.numbers];
    return { kind: 'range', draw: numberRange(type, { ends: range, written, bounds, numbers }) };
  }
  const namesakes = keyLike ? spec.tables.flatMap((other) => borrowedValues(spec, other, name, column)) : [];
  return { kind: 'values', values: toppedUp(column, distinct([...written, ...namesakes])) };
}

function writtenOffsets(spec: InspectedSpec, table: Table, column: Column, clock: ClockColumn | undefined): number[] {
  const offsets = writtenRows(spec, table)
    .flat()
    .flatMap(({ row }) => {
      const [value, time] = [row[table.columns.indexOf(column)], clock?.read(row)];
      return typeof value === 'number' && typeof time === 'number' ? value - time : [];
    });
  // One fixed offset would keep this column in the event time's order, and hide an answer that takes it for that.
  return distinct(offsets).length > 1 ? distinct(offsets) : [0, 2 * (offsets[0] ?? 3_600_000)];
}

function toppedUp(column: Column, values: readonly Value[]): readonly Value[] {
  const value = values.length < FEWEST_VALUES ? madeUp(column, values) : undefined;
  return value === undefined ? values : toppedUp(column, [...values, value]);
}
