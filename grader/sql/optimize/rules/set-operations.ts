import { at } from '../../../model/arrays.ts';
import { BIGINT } from '../../../model/types.ts';
import { typeAggregate } from '../../expressions/aggregates/index.ts';
import { call } from '../../expressions/calls.ts';
import { type Expr, literal } from '../../expressions/expr.ts';
import { distinct, extend, filter, project, select } from '../../logical/build.ts';
import { define, keep, newField, nullable, passedBy, ref } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { SetOperation } from '../../logical/relations/union.ts';
import { fieldsOf, isIdentity } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';

/** A NOT NULL column is cast to nullable where another input's is, which hides that it is a key. */
export const alignInputs: Rule = (relation) => {
  if (relation.kind !== 'union' && relation.kind !== 'set-operation') return undefined;
  const inputs = relation.inputs.map((input) => {
    const items = fieldsOf(input).map((field, i) => ({
      field: at(relation.fields, i).type.nullable ? nullable(field) : field,
      expr: ref(field),
    }));
    return items.every((item) => passedBy(item) !== undefined) ? input : project(input, items);
  });
  return inputs.some((input, i) => input !== relation.inputs[i]) ? { ...relation, inputs } : undefined;
};

/** Each set operation becomes the operators that Flink runs for it. */
export const expandSetOperation: Rule = (relation) => {
  if (relation.kind !== 'set-operation') return undefined;
  const { operator, all, fields, inputs, place } = relation;
  if (operator === 'union') return distinct({ kind: 'union', fields, inputs, place }, place);
  if (all) return countedDifference(relation);
  const [left, right] = [at(inputs, 0), at(inputs, 1)];
  const conditions = fieldsOf(left).map((field, i) =>
    call('IS NOT DISTINCT FROM', [ref(field), ref(at(fieldsOf(right), i))]),
  );
  const type = operator === 'intersect' ? 'semi' : 'anti';
  const items = fieldsOf(left).map((field, i) => ({ field: at(fields, i), expr: ref(field) }));
  return distinct(select({ kind: 'join', type, left, right, conditions, place }, items), place);
};

/** INTERSECT ALL and EXCEPT ALL count each row on both sides, and repeat it as often as the result has it. */
function countedDifference({ operator, fields: keys, inputs, place }: SetOperation): Relation {
  const number = (value: bigint): Expr => literal(value, BIGINT);
  // What a row of the left input, and of the right one, adds to each sum.
  const weights =
    operator === 'except'
      ? [[1n, -1n]]
      : [
          [1n, 0n],
          [0n, 1n],
        ];
  const markers = weights.map(() => newField('marker', BIGINT));
  const marked = inputs.map((input, side) =>
    extend(
      input,
      weights.map((weight) => define('marker', number(at(weight, side)))),
    ),
  );
  const aggregations = markers.map((marker) => {
    const sum = typeAggregate('SUM', [ref(marker)], { distinct: false, mayBeEmpty: false }, place);
    return { field: newField('count', sum.type), call: { ...sum, distinct: false } };
  });
  const union: Relation = { kind: 'union', fields: [...keys, ...markers], inputs: marked, place };
  const sums = aggregations.map(({ field }) => ref(field));
  const count = define('count', sums.length === 1 ? at(sums, 0) : call('LEAST', sums));
  const counted = filter(
    { kind: 'aggregate', input: union, keys, aggregations, place },
    sums.map((sum) => call('>', [sum, number(0n)])),
  );
  return project(
    { kind: 'replicate', input: project(counted, [count, ...keys.map(keep)]), count: count.field },
    keys.map(keep),
  );
}

function beneathAlias(relation: Relation): Relation {
  return relation.kind === 'project' && isIdentity(relation) ? relation.input : relation;
}

function isDistinct(relation: Relation): relation is Extract<Relation, { kind: 'aggregate' }> {
  return relation.kind === 'aggregate' && relation.aggregations.length === 0 && !relation.groupWindow && !relation.sets;
}

/** `a UNION b UNION c` drops duplicates once, at the end. */
export const distinctOnce: Rule = (outer) => {
  if (!isDistinct(outer)) return undefined;
  const union = beneathAlias(outer.input);
  if (union.kind !== 'union' || !union.inputs.map(beneathAlias).some(isDistinct)) return undefined;
  const inputs = union.inputs.map((branch) => {
    const inner = beneathAlias(branch);
    if (!isDistinct(inner)) return branch;
    const items = inner.keys.map((key, i) => ({ field: at(fieldsOf(branch), i), expr: ref(key) }));
    return select(inner.input, items);
  });
  const wider = { ...union, inputs };
  return { ...outer, input: outer.input.kind === 'project' ? { ...outer.input, input: wider } : wider };
};
