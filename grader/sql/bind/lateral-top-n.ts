import { columnsOf, type Expr } from '../expressions/expr.ts';
import { project, select } from '../logical/build.ts';
import { idsOf, inline, keep, ref } from '../logical/fields.ts';
import { printRelation } from '../logical/print.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { Join } from '../logical/relations/join.ts';
import type { Project } from '../logical/relations/project.ts';
import { fieldsOf } from '../logical/traverse.ts';
import { equalTo } from './decorrelate.ts';

/**
 * Flink's CorrelateSortToRankRule. The first rows for each distinct key of a table are a Top-N of that table:
 *
 *     FROM (SELECT DISTINCT k FROM t) g, LATERAL (SELECT n FROM t WHERE t.k = g.k ORDER BY n DESC LIMIT 2)
 *
 * Both sides must select bare columns of the same table, and the WHERE may only equate the keys.
 */
export function asLateralTopN({ type, left, right, conditions }: Join): Relation | undefined {
  const [groups, limited] = [beneathAliases(left), beneathAliases(right)];
  const [aggregate, sort] = [groups.input, limited.input];
  if (type !== 'inner' || conditions.length > 0) return undefined;
  if (aggregate.kind !== 'aggregate' || aggregate.aggregations.length > 0 || aggregate.sets || aggregate.groupWindow)
    return undefined;
  if (sort.kind !== 'sort' || sort.limit === undefined || sort.offset > 0 || sort.order.length === 0) return undefined;
  const [keyed, selected] = [aggregate.input, sort.input];
  if (!onlyPicks(keyed) || !onlyPicks(selected) || selected.input.kind !== 'filter') return undefined;
  const { input: table, conditions: equalities } = selected.input;
  if (printRelation(keyed.input).join() !== printRelation(table).join()) return undefined;

  const keys = groups.items.flatMap(({ field }) => {
    const column = equalities
      .map((equality) => equalTo(field, [equality], idsOf(fieldsOf(table))))
      .find((expr) => expr);
    return column?.kind === 'column' ? [{ field, expr: column }] : [];
  });
  if (keys.length < groups.items.length || keys.length !== equalities.length) return undefined;
  // The table's own rows are ranked, so that the Top-N knows their unique key.
  const inTable = (expr: Expr): Field[] => fieldsOf(table).filter(({ id }) => columnsOf(expr).includes(id));
  const partition = keys.flatMap(({ expr }) => inTable(expr));
  const order = sort.order.flatMap((by) =>
    inTable(inline(ref(by.field), selected.items)).map((field) => ({ ...by, field })),
  );
  const items = limited.items.map(({ field, expr }) => ({ field, expr: inline(expr, selected.items) }));
  const { limit: last, place } = sort;
  return select({ kind: 'rank', input: table, partition, order, first: 1, last, place }, [...keys, ...items]);
}

function onlyPicks(relation: Relation): relation is Project {
  return relation.kind === 'project' && relation.items.every(({ expr }) => expr.kind === 'column');
}

/** The relation as one projection of what lies beneath its aliases. */
function beneathAliases(relation: Relation): Project {
  if (relation.kind !== 'project' || !relation.isAlias) return project(relation, fieldsOf(relation).map(keep));
  const { input, items } = beneathAliases(relation.input);
  return project(
    input,
    relation.items.map(({ field, expr }) => ({ field, expr: inline(expr, items) })),
  );
}
