import type { Row } from './values.ts';

export const ROW_KINDS = ['+I', '-U', '+U', '-D'] as const;

export type RowKind = (typeof ROW_KINDS)[number];

export interface Change {
  readonly kind: RowKind;
  readonly row: Row;
}

export type ChangelogMode = 'append' | 'updating';

export function adds(kind: RowKind): boolean {
  return kind === '+I' || kind === '+U';
}
