import { isDeepStrictEqual } from 'node:util';
import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { Column } from '../../../model/types.ts';
import { materialized } from '../../../model/types.ts';
import type { Union } from '../../logical/relations/union.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Node, Traits } from '../node.ts';
import { base, neverHadTime, none } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { termsOf } from '../terms.ts';
import { windowingOf } from '../windowing.ts';
import { materialize } from './calc.ts';

/** UNION ALL. */
export interface UnionNode extends Node {
  readonly kind: 'union';
  inputs: PlanNode[];
}

const UNION: Traits<UnionNode> = {
  name: () => 'Union',
  title: 'UNION ALL',
  inputs: {
    of: ({ inputs }) => inputs,
    replace: (node, map) => {
      node.inputs = node.inputs.map((input) => map(input));
    },
  },
  terms: ({ inputs }) => termsOf(at(inputs, 0)),
  whyPlain: neverHadTime,
  windowing: ({ inputs }) => {
    const [first, ...others] = inputs.map(windowingOf);
    return others.every((other) => isDeepStrictEqual(other, first)) ? first : undefined;
  },
  upsertKeys: () => [],
  kinds: PASSES_CHANGES,
  state: none,
  details: () => [],
  facts: () => ({ operator: 'union' }),
};

export function lowerUnion({ fields, inputs, place }: Union, branches: readonly Lowered[]): Lowered {
  const columns = fields.map((field, position): Column => {
    // A branch of another type is cast to the first one's, time attribute included.
    const attributes = branches.map((branch, i) => {
      const declared = at(fieldsOf(at(inputs, i)), position).type.timeAttribute;
      return declared === field.type.timeAttribute
        ? at(branch.columns, position).type.timeAttribute
        : field.type.timeAttribute;
    });
    const [timeAttribute] = attributes;
    if (attributes.some((other) => other !== timeAttribute)) {
      const message = `${field.name} is a time attribute on one side of the UNION, and a plain timestamp on the other. CAST both to TIMESTAMP(3).`;
      throw new InvalidSubmission('column-types', message, place);
    }
    return { name: field.name, type: { ...materialized(field.type), ...(timeAttribute && { timeAttribute }) } };
  });
  const aligned = branches.map(
    (branch) => materialize(branch, (_, position) => !at(columns, position).type.timeAttribute).node,
  );
  const node: PlanNode =
    aligned.length === 1
      ? { ...at(aligned, 0), columns }
      : { kind: 'union', ...base(UNION, columns, place), inputs: aligned };
  return lowered(
    node,
    fields.map(({ id }) => id),
  );
}
