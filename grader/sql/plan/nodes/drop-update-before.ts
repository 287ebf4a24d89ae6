import { upsertKeys } from '../keys.ts';
import { consumesChanges, PASSES_CHANGES } from '../kinds.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, plainInInput } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { inputTerms } from '../terms.ts';

/** Stands behind a retract source whose `-U` nothing needs. */
export interface DropUpdateBeforeNode extends Unary {
  readonly kind: 'drop-update-before';
}

const DROP_UPDATE_BEFORE: Traits<DropUpdateBeforeNode> = {
  name: () => 'DropUpdateBefore',
  title: 'source',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ input }) => upsertKeys(input),
  kinds: consumesChanges(PASSES_CHANGES.modifies),
  state: none,
  details: () => [],
  facts: none,
};

export function dropUpdateBefore(input: PlanNode): DropUpdateBeforeNode {
  input.emits.updateBefore = true;
  const emits = { ...input.emits, updateBefore: false };
  return { kind: 'drop-update-before', ...base(DROP_UPDATE_BEFORE, input.columns, input.place), emits, input };
}
