import type { Row } from '../../../model/values.ts';
import type { Values } from '../../logical/relations/values.ts';
import { consumesChanges, INSERTS } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Node, Traits } from '../node.ts';
import { base, NO_INPUT, neverHadTime, none } from '../node.ts';
import { composed } from '../terms.ts';

/** Emits constant rows, before any event. */
export interface ValuesNode extends Node {
  readonly kind: 'values';
  readonly rows: readonly Row[];
}

const VALUES: Traits<ValuesNode> = {
  name: () => 'Values',
  title: 'VALUES',
  inputs: NO_INPUT,
  terms: ({ columns }) => columns.map(({ name }) => composed(name, [])),
  whyPlain: neverHadTime,
  windowing: none,
  upsertKeys: () => [],
  kinds: consumesChanges(() => INSERTS),
  state: none,
  details: ({ rows }) => [rows.length === 1 ? '1 row' : `${rows.length} rows`],
  facts: () => ({ operator: 'values' }),
};

export function lowerValues({ fields, rows }: Values): Lowered {
  return lowered(
    { kind: 'values', ...base(VALUES, fields, undefined), rows },
    fields.map(({ id }) => id),
  );
}
