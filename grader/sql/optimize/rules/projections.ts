// Rules that merge projections and move them. Which columns an operator carries decides whether an update is a change.

import { at } from '../../../model/arrays.ts';
import { isDeterministic, simplify } from '../../expressions/simplify.ts';
import { project, select, trim } from '../../logical/build.ts';
import { copiesRandom, define, idsOf, inline } from '../../logical/fields.ts';
import type { Ids, Relation } from '../../logical/relation.ts';
import type { Join } from '../../logical/relations/join.ts';
import type { Project } from '../../logical/relations/project.ts';
import type { Union } from '../../logical/relations/union.ts';
import { fieldsOf, readBy, versionTimes } from '../../logical/traverse.ts';
import { calcOf, readByCalc, withCore } from '../calc.ts';
import type { Rule } from '../rewrite.ts';
import { inBranch } from './filters.ts';

export const mergeProjects: Rule = (above) => {
  if (above.kind !== 'project' || above.input.kind !== 'project') return undefined;
  const below = above.input;
  if (
    copiesRandom(
      above.items.map(({ expr }) => expr),
      below.items,
    )
  )
    return undefined;
  const items = above.items.map(({ field, expr }) => {
    const inlined = inline(expr, below.items);
    return { field, expr: expr.kind === 'call' && !below.isAlias ? simplify(inlined, { evaluates: false }) : inlined };
  });
  if (!above.isAlias && !below.isAlias) return select(below.input, items);
  return above.isAlias && below.isAlias ? select(below.input, items) : project(below.input, items);
};

export const mergeAliases: Rule = (above) =>
  above.kind === 'project' && above.input.kind === 'project' && (above.isAlias || above.input.isAlias)
    ? mergeProjects(above)
    : undefined;

/** Drops the columns that a projection does not read, beneath the operators that Flink lets it pass. */
export const pushProject: Rule = (relation) => {
  if (relation.kind !== 'project') return undefined;
  const calc = calcOf(relation);
  const { core } = calc;
  if (core.kind === 'union' && calc.core === relation.input && calc.items.some(({ expr }) => !isDeterministic(expr)))
    return inEachBranch(relation, core);
  const narrower = narrowed(core, new Set([...readByCalc(calc), ...readBy(core)]));
  return narrower && withCore(relation, narrower);
};

function narrowed(core: Relation, needed: Ids): Relation | undefined {
  switch (core.kind) {
    case 'join':
      return narrowedJoin(core, needed);
    case 'union': {
      const isKept = (_: unknown, position: number): boolean => needed.has(at(core.fields, position).id);
      if (core.fields.every(isKept)) return undefined;
      const inputs = core.inputs.map((input) => trim(input, idsOf(fieldsOf(input).filter(isKept))));
      return { ...core, fields: core.fields.filter(isKept), inputs };
    }
    case 'window-assign': {
      const input = trim(core.input, needed);
      return input === core.input ? undefined : { ...core, input };
    }
    default:
      return undefined;
  }
}

function narrowedJoin(join: Join, needed: Ids): Relation | undefined {
  const read = new Set([...needed, ...idsOf(versionTimes(join))]);
  // A side that nothing reads keeps its first column.
  const narrow = (input: Relation): Relation => {
    const fields = fieldsOf(input);
    return trim(input, fields.some(({ id }) => read.has(id)) ? read : idsOf(fields.slice(0, 1)));
  };
  const [left, right] = [narrow(join.left), narrow(join.right)];
  return left === join.left && right === join.right ? undefined : { ...join, left, right };
}

/** Flink projects each branch of a union, which shows in CURRENT_WATERMARK. */
function inEachBranch({ items }: Project, union: Union): Relation {
  const inputs = union.inputs.map((branch) => {
    const moved = inBranch(union, branch);
    return project(
      branch,
      items.map(({ field, expr }) => define(field.name, moved(expr))),
    );
  });
  return { ...union, fields: items.map(({ field }) => field), inputs };
}
