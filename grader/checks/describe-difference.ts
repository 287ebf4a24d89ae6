import type { Unmatched } from '../model/compare-rows.ts';
import { rowToJson } from '../model/format.ts';
import type { Column } from '../model/types.ts';
import { type Row, sameValue, valueKey } from '../model/values.ts';
import type { JsonRow, RowDifference } from './finding.ts';

/** Of each of missing, extra and changed. */
const SHOWN_ROWS = 100;

/** How many rows of each side are compared with one another. */
const MOST_RIVALS = 100;

/** Pairs each missing row with the extra one that is most likely the same row gone wrong. */
export function describeDifference({ missing, extra }: Unmatched, columns: readonly Column[]): RowDifference {
  const entries = (rows: readonly Row[]): Entry[] => rows.map((row) => ({ row }));
  const [lost, spare] = [entries(missing), entries(extra)];
  // The first column mostly names the row. Failing that, most of the columns must agree.
  const spareByName = byFirstColumn(spare);
  for (const [name, group] of byFirstColumn(lost)) pair(group, spareByName.get(name) ?? [], 0);
  pair(lost.filter(isSingle), spare.filter(isSingle), columns.length / 2);

  const json = ({ row }: Entry): JsonRow => rowToJson(row, columns);
  const pairs = lost.flatMap((entry) => (entry.partner ? [[entry, entry.partner] as const] : []));
  const [absent, surplus] = [lost.filter(isSingle), spare.filter(isSingle)];
  const omitted = [pairs, absent, surplus].reduce((sum, { length }) => sum + Math.max(0, length - SHOWN_ROWS), 0);
  return {
    columns: columns.map(({ name }) => name),
    missing: absent.slice(0, SHOWN_ROWS).map(json),
    extra: surplus.slice(0, SHOWN_ROWS).map(json),
    changed: pairs
      .slice(0, SHOWN_ROWS)
      .map(([expected, actual]) => ({ expected: json(expected), actual: json(actual) })),
    ...(omitted > 0 && { omitted }),
  };
}

interface Entry {
  readonly row: Row;
  partner?: Entry;
}

function isSingle({ partner }: Entry): boolean {
  return partner === undefined;
}

function byFirstColumn(entries: readonly Entry[]): Map<unknown, Entry[]> {
  const groups = new Map<unknown, Entry[]>();
  for (const entry of entries) {
    const name = valueKey(entry.row[0] ?? null);
    const group = groups.get(name) ?? [];
    groups.set(name, group);
    group.push(entry);
  }
  return groups;
}

/** Makes partners of rows that agree in more than `least` columns, the most alike first. */
function pair(lost: readonly Entry[], spare: readonly Entry[], least: number): void {
  const rivals = spare.slice(0, MOST_RIVALS);
  const candidates = lost.slice(0, MOST_RIVALS).flatMap((a) =>
    rivals.map((b) => ({
      a,
      b,
      same: a.row.filter((value, index) => sameValue(value, b.row[index] ?? null)).length,
    })),
  );
  for (const { a, b } of candidates.filter(({ same }) => same > least).sort((x, y) => y.same - x.same)) {
    if (isSingle(a) && isSingle(b)) [a.partner, b.partner] = [b, a];
  }
}
