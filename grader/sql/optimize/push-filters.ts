import { at, partition } from '../../model/arrays.ts';
import { digest, type Expr } from '../expressions/expr.ts';
import { and, conjuncts, isDeterministic, simplify, simplifyCondition } from '../expressions/simplify.ts';
import { filter, project } from '../logical/build.ts';
import { define, fieldsOf, idsOf, inline, readsOnly, ref } from '../logical/fields.ts';
import type { Item, Join, Over, Project, Relation, Union } from '../logical/relation.ts';
import { mapChildren } from '../logical/traverse.ts';
import { constantsOf, fixedBy, withConstants, withoutConstantKeys } from './constants.ts';
import { placeConditions } from './join-filters.ts';

/** Moves every condition as far towards the sources as Flink does, merging projections and folding constants on the way. */
export function pushFilters(relation: Relation, conditions: readonly Expr[] = []): Relation {
  switch (relation.kind) {
    case 'filter':
      return pushFilters(relation.input, simplified([...relation.conditions, ...conditions]));
    case 'project':
      return throughProject(relation, conditions);
    case 'join':
      return throughJoin(relation, conditions);
    case 'aggregate': {
      const keys = idsOf(relation.keys);
      const passes = (expr: Expr): boolean =>
        keys.size > 0 && !relation.groupWindow && isDeterministic(expr) && readsOnly(expr, keys);
      const [below, above] = partition(conditions, passes);
      return filter({ ...relation, input: pushFilters(relation.input, below) }, above);
    }
    case 'union': {
      const inputs = relation.inputs.map((branch) =>
        pushFilters(
          branch,
          conditions.map((condition) => inBranch(condition, relation, branch)),
        ),
      );
      return { ...relation, inputs };
    }
    case 'over':
      return filter(withoutConstantKeys(untrimmed({ ...relation, input: pushFilters(relation.input) })), conditions);
    default:
      return filter(mapChildren(relation, pushFilters), conditions);
  }
}

/** Flink trims the input of OVER only where it has something to compute first. Unread columns can cause changes. */
function untrimmed(over: Over): Over {
  const { input, computes } = over;
  if (computes || input.kind !== 'project' || input.items.some(({ expr }) => expr.kind !== 'column')) return over;
  const items = fieldsOf(input.input).flatMap((field) => {
    const passing = input.items.filter(({ expr }) => expr.kind === 'column' && expr.index === field.id);
    return passing.length > 0 ? passing : [define(field.name, ref(field))];
  });
  return { ...over, input: project(input.input, items) };
}

function inBranch(expr: Expr, union: Union, branch: Relation): Expr {
  return inline(
    expr,
    fieldsOf(branch).map((field, i) => ({ field: at(union.fields, i), expr: ref(field) })),
  );
}

function simplified(conditions: readonly Expr[]): Expr[] {
  const all = and(conditions);
  const parts = all ? conjuncts(simplifyCondition(all)) : [];
  return [...new Map(parts.map((part) => [digest(part), part])).values()];
}

function throughProject({ input, items }: Project, conditions: readonly Expr[]): Relation {
  const below = pushFilters(input, simplified(conditions.map((condition) => inline(condition, items))));
  const [source, inner]: [Relation, readonly Item[]] =
    below.kind === 'project' ? [below.input, below.items] : [below, []];
  // Flink projects each branch of a union, which shows in CURRENT_WATERMARK.
  if (below.kind === 'union' && !items.every(({ expr }) => isDeterministic(expr))) {
    const inputs = below.inputs.map((branch) =>
      pushFilters(
        project(
          branch,
          items.map(({ field, expr }) => define(field.name, inBranch(expr, below, branch))),
        ),
      ),
    );
    return { ...below, fields: items.map(({ field }) => field), inputs };
  }
  // A filter fixes its constants both where it was written and where it ends up.
  const written = input.kind === 'filter' ? simplified(input.conditions).flatMap(fixedBy) : [];
  const constants = constantsOf(source);
  return project(
    source,
    items.map(({ field, expr }) => ({
      field,
      expr: simplify(withConstants(inline(withConstants(expr, written), inner), constants)),
    })),
  );
}

function throughJoin(join: Join, conditions: readonly Expr[]): Relation {
  const own = simplified(join.conditions);
  // A filter beneath an event-time temporal join would hide a version, and let an older one stand in for it.
  if (join.asOf?.type.timeAttribute === 'rowtime') {
    return filter(
      { ...join, left: pushFilters(join.left), right: pushFilters(join.right), conditions: own },
      conditions,
    );
  }
  const { type, above, within, ...sides } = placeConditions({ ...join, conditions: own }, conditions);
  const [left, right] = [
    pushFilters(join.left, simplified(sides.left)),
    pushFilters(join.right, simplified(sides.right)),
  ];
  const placed: Join = {
    ...join,
    type,
    left,
    right,
    conditions: within,
    ...(type !== join.type && { writtenAs: join.writtenAs ?? join.type }),
  };

  const constants =
    join.asOf || join.isSetOperation
      ? []
      : [...constantsOf(left), ...constantsOf(right), ...[...sides.left, ...sides.right].flatMap(fixedBy)];
  const reduced = simplified(within.map((condition) => withConstants(condition, constants)));
  const known = new Set(within.map(digest));
  const changed = reduced.length !== within.length || reduced.some((condition) => !known.has(digest(condition)));
  return changed ? throughJoin({ ...placed, conditions: reduced }, above) : filter(placed, above);
}
