// Calcite's pulled-up predicates: the conditions that hold for every row of a relation.

import { at } from '../../../model/arrays.ts';
import { call } from '../../expressions/calls.ts';
import { columnsOf, digest, type Expr } from '../../expressions/expr.ts';
import { and, conjuncts, isDeterministic, isNull, or, simplifyCondition, TRUE } from '../../expressions/simplify.ts';
import { equalitiesOf } from '../../logical/equalities.ts';
import { idsOf, inline, isBareLiteral, passedBy, readsOnly, ref } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Join } from '../../logical/relations/join.ts';
import type { Project } from '../../logical/relations/project.ts';
import type { SetOperation, Union } from '../../logical/relations/union.ts';
import { fieldsOf } from '../../logical/traverse.ts';

/** Keeps a deep stack of filters or unions from costing the square of its height. */
const MAX_KEPT = 32;

const known = new WeakMap<Relation, readonly Expr[]>();

export function factsOf(relation: Relation): readonly Expr[] {
  const facts = known.get(relation) ?? gathered(relation).slice(-MAX_KEPT);
  known.set(relation, facts);
  return facts;
}

function gathered(relation: Relation): readonly Expr[] {
  switch (relation.kind) {
    case 'filter':
      return [...factsOf(relation.input), ...relation.conditions.filter(isDeterministic)];
    case 'project':
      return projected(relation);
    case 'sort':
      return factsOf(relation.input);
    case 'over':
      return relation.isSplit ? [] : factsOf(relation.input);
    case 'aggregate': {
      const sets = relation.sets ?? [idsOf(relation.keys)];
      return factsOf(relation.input).filter((fact) => sets.every((set) => set.size > 0 && readsOnly(fact, set)));
    }
    case 'join':
      return joined(relation);
    case 'union':
    case 'set-operation':
      return combined(relation);
    default:
      return [];
  }
}

function projected({ input, items }: Project): Expr[] {
  const constants = items.filter(isBareLiteral).map(({ field, expr }) => {
    const isNullLiteral = expr.kind === 'literal' && expr.value === null;
    return isNullLiteral ? call('IS NULL', [ref(field)]) : call('=', [ref(field), expr]);
  });
  const facts = factsOf(input);
  if (facts.length === 0) return constants;
  const renames = items.flatMap((item) => {
    const id = passedBy(item);
    return id === undefined ? [] : [{ field: { ...item.field, id }, expr: ref(item.field) }];
  });
  const passed = idsOf(renames.map(({ field }) => field));
  const remainsOf = (fact: Expr): Expr[] => {
    if (readsOnly(fact, passed)) return [fact];
    const needed = renames.filter(({ field }) => field.type.nullable && isNull(fact, new Set([field.id])));
    return needed.length > 0 ? [or(needed.map(({ field }) => call('IS NOT NULL', [ref(field)])))] : [];
  };
  return [...constants, ...facts.flatMap(remainsOf).map((fact) => inline(fact, renames))];
}

function joined(join: Join): readonly Expr[] {
  if (join.type === 'full') return [];
  if (join.type !== 'inner' && join.type !== 'semi') return factsOf(join.type === 'right' ? join.right : join.left);
  const own = [...factsOf(join.left), ...factsOf(join.right)];
  const pairs = equalitiesOf(join).flatMap(({ left, right, nullsMatch }) =>
    nullsMatch ? [] : ([[left, right] as const, [right, left] as const] as const),
  );
  const inferred = pairs.flatMap(([from, to]) => {
    if (from.kind !== 'column' || to.kind !== 'column') return [];
    const about = own.filter((fact) => columnsOf(fact).includes(from.index));
    return about.map((fact) => inline(fact, [{ field: { id: from.index, name: '', type: from.type }, expr: to }]));
  });
  if (join.type === 'inner') return [...own, ...join.conditions.filter(isDeterministic), ...inferred];
  const kept = idsOf(fieldsOf(join));
  return [...own, ...inferred].filter((fact) => readsOnly(fact, kept));
}

function combined(relation: Union | SetOperation): readonly Expr[] {
  const branches = relation.inputs.map((input) => {
    const renames = fieldsOf(input).map((field, i) => ({ field, expr: ref(at(relation.fields, i)) }));
    return factsOf(input).map((fact) => inline(fact, renames));
  });
  const operator = relation.kind === 'union' ? 'union' : relation.operator;
  if (operator !== 'union') return operator === 'except' ? at(branches, 0) : branches.flat();
  const isShared = (fact: Expr): boolean =>
    branches.every((facts) => facts.some((other) => digest(other) === digest(fact)));
  const rests = branches.map((facts) => and(facts.filter((fact) => !isShared(fact))) ?? TRUE);
  return [...at(branches, 0).filter(isShared), ...conjuncts(simplifyCondition(or(rests)))];
}
