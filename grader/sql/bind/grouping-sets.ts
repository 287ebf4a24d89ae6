import type { Place } from '../../model/errors.ts';
import { MAX_GROUPING_SETS, queryTooLarge } from '../limits.ts';
import type { Expression, GroupItem } from '../syntax/ast.ts';

type GroupingSet = readonly Expression[];

/** Spells out ROLLUP, CUBE and GROUPING SETS. A plain GROUP BY is one set. */
export function groupingSets(items: readonly GroupItem[], place: Place): GroupingSet[] {
  const product = (choices: readonly (readonly GroupingSet[])[]): GroupingSet[] =>
    choices.reduce<GroupingSet[]>(
      (sets, choice) => {
        if (sets.length * choice.length > MAX_GROUPING_SETS)
          throw queryTooLarge('grouping sets', MAX_GROUPING_SETS, place);
        return sets.flatMap((set) => choice.map((more) => [...set, ...more]));
      },
      [[]],
    );

  const setsOf = (item: GroupItem): GroupingSet[] => {
    switch (item.kind) {
      case 'grouping-sets':
        return item.items.flatMap(setsOf);
      case 'cube':
        return product(item.items.map((part) => [flatten(part), []]));
      case 'rollup':
        return [...item.items.map((_, i) => item.items.slice(0, item.items.length - i).flatMap(flatten)), []];
      default:
        return [flatten(item)];
    }
  };
  return product(items.map(setsOf));
}

function flatten(node: Expression): GroupingSet {
  return node.kind === 'call' && node.name === 'ROW' ? node.args.flatMap(flatten) : [node];
}
