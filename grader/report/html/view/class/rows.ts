// Which students the grid shows, and in what order.
import type { GridCell, GridRow } from '../../page-data.ts';

const has = (test: (cell: GridCell) => boolean) => (row: GridRow) => row.cells.some(test);

export const FILTERS: Readonly<Record<string, (row: GridRow) => boolean>> = {
  everyone: () => true,
  'with a failure': has(({ status }) => status === 'failed' || status === 'invalid'),
  'with ungraded work': has(({ score }) => score === null),
  'with missing work': has(({ status }) => status === 'missing'),
  'with an override': has(({ set }) => set !== undefined),
  'with a changed score': has(({ was }) => was !== undefined),
  'with a deduction': ({ deductions = [] }) => deductions.length > 0,
};

/** `by` is an exercise's position, or one of the first two columns. */
export interface Order {
  readonly by: 'student' | 'final' | number;
  readonly descending: boolean;
}

export function arrange(rows: readonly GridRow[], find: string, filter: string, { by, descending }: Order): GridRow[] {
  const sought = find.trim().toLowerCase();
  const names = new Intl.Collator(undefined, { numeric: true });
  // What is still ungraded sorts below a zero.
  const points = (row: GridRow): number => (typeof by === 'number' ? row.cells[by]?.score : finalOf(row)) ?? -1;
  const compare = (a: GridRow, b: GridRow): number =>
    by === 'student' ? names.compare(a.student, b.student) : points(a) - points(b);
  return rows
    .filter((row) => FILTERS[filter]?.(row) && `${row.student} ${row.name ?? ''}`.toLowerCase().includes(sought))
    .sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
}

export function finalOf({ score, final = score }: GridRow): number | null {
  return final;
}
