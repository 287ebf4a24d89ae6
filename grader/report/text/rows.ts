import type { Finding, JsonRow, RowDifference } from '../../checks/finding.ts';
import { count, showValue } from '../../checks/show.ts';
import { sameJson } from '../../model/format.ts';
import { oneLine } from '../printable.ts';
import { type Style, table } from './layout.ts';

/** Of each of changed, missing and extra. */
const SHOWN_ROWS = 8;

const BAR_WIDTH = 30;

export function cellsOf(row: JsonRow): string[] {
  return row.map((value) => oneLine(showValue(value)));
}

/** DuckDB's rows on the left, the submission's on the right. */
export function differenceLines(
  { columns, missing, extra, changed, omitted = 0 }: RowDifference,
  { paint }: Style,
): string[] {
  const blank = columns.map(() => '');
  const names = columns.map((name) => paint.dim(oneLine(name)));
  const bar = paint.dim('|');
  const contrasted = (row: JsonRow, other: JsonRow, colour: (text: string) => string): string[] =>
    cellsOf(row).map((cell, index) => (sameJson(row[index], other[index]) ? cell : colour(cell)));
  const groups = [
    changed.map(({ expected, actual }) => [
      'changed',
      ...contrasted(expected, actual, paint.green),
      bar,
      ...contrasted(actual, expected, paint.red),
    ]),
    missing.map((row) => ['missing', ...contrasted(row, [], paint.green), bar]),
    extra.map((row) => ['extra', ...blank, bar, ...contrasted(row, [], paint.red)]),
  ];
  const more = groups.reduce((sum, { length }) => sum + Math.max(0, length - SHOWN_ROWS), omitted);
  const sides = ['', paint.bold('batch'), ...blank.slice(1), bar, paint.bold('yours')];
  return [
    ...table([sides, ['', ...names, bar, ...names], ...groups.flatMap((rows) => rows.slice(0, SHOWN_ROWS))]),
    ...(more > 0 ? [paint.dim(`… ${count(more, 'more row')}`)] : []),
  ];
}

export function growthLines(growth: NonNullable<Finding['growth']>, { paint }: Style): string[] {
  const largest = Math.max(1, ...growth.map(({ size }) => size));
  const bar = (size: number): string => paint.red('#'.repeat(Math.round((BAR_WIDTH * size) / largest)));
  return table([
    [paint.dim('events'), paint.dim('state held')],
    ...growth.map(({ events, size }) => [String(events), String(size), bar(size)]),
  ]);
}
