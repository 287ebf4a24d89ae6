import { columnsOf } from '../expressions/expr.ts';
import { project } from '../logical/build.ts';
import { fieldsOf, idsOf, readsOnly } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import { mapChildren, readBy } from '../logical/traverse.ts';

/**
 * Drops the OVER calls that the projections right above them do not read. Flink sees no further: behind a filter or a
 * join, an unread OVER still runs, and holds its rows back for the watermark. `read` is set beneath such projections.
 */
export function dropUnreadOver(relation: Relation, read?: ReadonlySet<number>): Relation {
  if (relation.kind === 'project') {
    const wanted = relation.items.filter(({ field }) => !read || read.has(field.id));
    const input = dropUnreadOver(relation.input, new Set(wanted.flatMap(({ expr }) => columnsOf(expr))));
    const available = idsOf(fieldsOf(input));
    return project(
      input,
      relation.items.filter(({ expr }) => readsOnly(expr, available)),
    );
  }
  if (relation.kind !== 'over' || !read) return mapChildren(relation, (child) => dropUnreadOver(child));
  const over = { ...relation, aggregations: relation.aggregations.filter(({ field }) => read.has(field.id)) };
  const input = dropUnreadOver(over.input, new Set([...read, ...readBy(over)]));
  return over.aggregations.length === 0 ? input : { ...over, input };
}
