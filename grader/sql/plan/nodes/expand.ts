import { at } from '../../../model/arrays.ts';
import type { Expr } from '../../expressions/expr.ts';
import { column } from '../../expressions/expr.ts';
import type { Expand } from '../../logical/relations/expand.ts';
import { upsertKeys } from '../keys.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, plainColumn, positional } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, plainInInput } from '../node.ts';
import { termOf, termsOf } from '../terms.ts';
import { windowingOf } from '../windowing.ts';

/** Emits each row once for every projection: the first step of grouping sets. */
export interface ExpandNode extends Unary {
  readonly kind: 'expand';
  readonly projections: readonly (readonly Expr[])[];
}

const EXPAND: Traits<ExpandNode> = {
  name: () => 'Expand',
  title: 'grouping sets',
  inputs: ONE_INPUT,
  terms: ({ input, projections }) => at(projections, 0).map((expr) => termOf(expr, termsOf(input))),
  whyPlain: plainInInput,
  windowing: ({ input }) => windowingOf(input),
  // The last column is the set's number.
  upsertKeys: ({ input, columns }) => upsertKeys(input).map((key) => [...key, columns.length - 1]),
  kinds: PASSES_CHANGES,
  state: none,
  details: ({ projections }) => [`a copy for each of ${projections.length} grouping sets`],
  facts: none,
};

export function lowerExpand({ added, variants }: Expand, input: Lowered): Lowered {
  const passed = input.columns.map(({ type }, position) => column(position, type));
  const projections = variants.map((variant) => [...passed, ...variant.map((expr) => positional(expr, input))]);
  const columns = [...input.columns, ...added.map(plainColumn)];
  return lowered({ kind: 'expand', ...base(EXPAND, columns, undefined), input: input.node, projections }, [
    ...input.ids,
    ...added.map(({ id }) => id),
  ]);
}
