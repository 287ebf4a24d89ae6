import { columnsOf } from '../../expressions/expr.ts';
import { project } from '../../logical/build.ts';
import type { Rule } from '../rewrite.ts';

/** Drops the calls that the projection right above does not read. Behind a filter or a join, an unread one still runs. */
export const dropUnreadOver: Rule = (above) => {
  if (above.kind !== 'project' || above.input.kind !== 'over') return undefined;
  const over = above.input;
  const read = new Set(above.items.flatMap(({ expr }) => columnsOf(expr)));
  const aggregations = over.aggregations.filter(({ field }) => read.has(field.id));
  if (aggregations.length === over.aggregations.length) return undefined;
  return project(aggregations.length === 0 ? over.input : { ...over, aggregations }, above.items);
};
