import { fieldsOf, idsOf } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import { dropEmpty } from './empty.ts';
import { prune } from './prune.ts';
import { pushFilters } from './push-filters.ts';
import { dropUnreadOver } from './unread-over.ts';

/**
 * Those of Flink's rewrites that change what is emitted. Where a filter stands decides the kind of join, and which
 * columns an operator carries decides whether an update is worth a change.
 */
export function optimize(relation: Relation): Relation {
  return prune(dropEmpty(pushFilters(dropUnreadOver(relation))), idsOf(fieldsOf(relation)));
}
