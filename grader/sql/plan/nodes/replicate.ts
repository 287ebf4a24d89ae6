import type { Replicate } from '../../logical/relations/replicate.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, positionOf } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, plainInInput } from '../node.ts';
import { inputTerms } from '../terms.ts';

/** Emits each row as many times as its BIGINT column `count` says: the last step of INTERSECT ALL and EXCEPT ALL. */
export interface ReplicateNode extends Unary {
  readonly kind: 'replicate';
  readonly count: number;
}

const REPLICATE: Traits<ReplicateNode> = {
  name: () => 'Correlate',
  title: 'INTERSECT ALL or EXCEPT ALL',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: () => [],
  kinds: PASSES_CHANGES,
  state: none,
  details: () => ['each row as often as the result has it'],
  facts: none,
};

export function lowerReplicate({ count }: Replicate, input: Lowered): Lowered {
  const node = { ...base(REPLICATE, input.columns, undefined), input: input.node, count: positionOf(input, count) };
  return lowered({ kind: 'replicate', ...node }, input.ids);
}
