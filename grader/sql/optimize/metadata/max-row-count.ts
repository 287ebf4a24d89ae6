import type { Relation } from '../../logical/relation.ts';

/** Whether Flink knows, as it reads the query, that it has one row at most. */
export function hasOneRowAtMost(relation: Relation): boolean {
  switch (relation.kind) {
    case 'values':
      return relation.rows.length <= 1;
    case 'project':
    case 'filter':
    case 'over':
      return hasOneRowAtMost(relation.input);
    case 'sort':
      return (relation.limit ?? Number.POSITIVE_INFINITY) <= 1 || hasOneRowAtMost(relation.input);
    case 'aggregate':
      return !relation.sets && !relation.groupWindow && (relation.keys.length === 0 || hasOneRowAtMost(relation.input));
    case 'join':
      return relation.type !== 'full' && hasOneRowAtMost(relation.left) && hasOneRowAtMost(relation.right);
    default:
      return false;
  }
}
