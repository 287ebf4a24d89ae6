// Rules that move a filter towards the sources.

import { at, partition } from '../../../model/arrays.ts';
import { type Expr, replaceColumns } from '../../expressions/expr.ts';
import { isCall, isDeterministic } from '../../expressions/simplify.ts';
import { filter } from '../../logical/build.ts';
import { copiesRandom, idsOf, inline, readsOnly, ref } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Aggregate } from '../../logical/relations/aggregate.ts';
import type { Filter } from '../../logical/relations/filter.ts';
import type { Project } from '../../logical/relations/project.ts';
import type { SetOperation, Union } from '../../logical/relations/union.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';
import { filtered } from './reduce.ts';

export const mergeFilters: Rule = (above) => {
  if (above.kind !== 'filter' || above.input.kind !== 'filter') return undefined;
  const { input, conditions, place } = above.input;
  return filtered(input, [...conditions, ...above.conditions], place ?? above.place);
};

export const pushFilter: Rule = (above) => {
  if (above.kind !== 'filter') return undefined;
  const { input, conditions, place } = above;
  switch (input.kind) {
    case 'project': {
      if (copiesRandom([...conditions, ...fieldsOf(input).map(ref)], input.items)) return undefined;
      const inlined = conditions.map((condition) => beneath(input, condition));
      return { ...input, input: filter(input.input, inlined, place) };
    }
    case 'aggregate':
      return throughAggregate(above, input);
    case 'unnest': {
      const own = idsOf(fieldsOf(input.input));
      // FALSE stays above and removes the UNNEST, which an empty input would not.
      const [below, rest] = partition(
        conditions,
        (condition) => condition.kind !== 'literal' && isDeterministic(condition) && readsOnly(condition, own),
      );
      return below.length > 0 ? filter({ ...input, input: filter(input.input, below, place) }, rest, place) : undefined;
    }
    case 'union':
    case 'set-operation': {
      const inputs = input.inputs.map((branch) => filtered(branch, conditions.map(inBranch(input, branch)), place));
      return { ...input, inputs };
    }
    default:
      return undefined;
  }
};

/** A column that only becomes nullable is a CAST. Flink sees through that in a comparison, but not in a SEARCH. */
function beneath({ items }: Project, condition: Expr): Expr {
  const inlined = inline(condition, items);
  if (!isCall(condition, 'SEARCH') || !isCall(inlined, 'SEARCH')) return inlined;
  const [tested, operand] = [at(condition.args, 0), at(inlined.args, 0)];
  const isCast = operand.kind === 'column' && tested.type.nullable && !operand.type.nullable;
  if (!isCast) return inlined;
  return {
    ...inlined,
    args: inlined.args.with(0, { kind: 'call', name: 'CAST', args: [operand], type: tested.type, opaque: true }),
  };
}

/** Rewrites an expression over a set operation to one over the given input of it. */
export function inBranch({ fields }: Union | SetOperation, branch: Relation): (expr: Expr) => Expr {
  const renames = fieldsOf(branch).map((field, i) => ({ field: at(fields, i), expr: ref(field) }));
  return (expr) => inline(expr, renames);
}

/** Gives each column the type that it has in the input, where it may be NOT NULL. */
export function typedBy(input: Relation): (expr: Expr) => Expr {
  const fields = new Map(fieldsOf(input).map((field) => [field.id, ref(field)]));
  return (expr) => replaceColumns(expr, (used) => fields.get(used.index) ?? used);
}

function throughAggregate({ conditions, place }: Filter, aggregate: Aggregate): Relation | undefined {
  const sets = aggregate.sets ?? [idsOf(aggregate.keys)];
  const [below, above] = partition(
    conditions,
    (condition) => isDeterministic(condition) && sets.every((set) => set.size > 0 && readsOnly(condition, set)),
  );
  if (below.length === 0) return undefined;
  return filtered({ ...aggregate, input: filtered(aggregate.input, below, place) }, above, place);
}
