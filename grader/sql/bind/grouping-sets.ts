import { at } from '../../model/arrays.ts';
import type { Place } from '../../model/errors.ts';
import { MAX_GROUPING_SETS, queryTooLarge } from '../limits.ts';
import { idsOf } from '../logical/fields.ts';
import type { Field } from '../logical/relation.ts';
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

/**
 * The order in which Flink emits a row to the sets: a set before its subsets, and otherwise by the positions of their keys.
 * Those are positions among the aggregate's operands, or in its input where the operands are all of that.
 */
export function emissionOrder(
  sets: readonly (readonly Field[])[],
  operands: readonly Field[],
  input: readonly Field[],
): number[] {
  const isWholeInput = operands.length === input.length && input.every(({ id }) => idsOf(operands).has(id));
  const ids = (isWholeInput ? input : operands).map(({ id }) => id);
  const positions = sets.map((set) => [...new Set(set.map(({ id }) => ids.indexOf(id)))].sort((a, b) => a - b));
  const contains = (a: readonly number[], b: readonly number[]): number => Number(b.every((key) => a.includes(key)));
  const compare = (a: readonly number[], b: readonly number[]): number =>
    contains(b, a) - contains(a, b) || (a.map((key, i) => key - (b[i] ?? key)).find(Boolean) ?? 0);
  return [...sets.keys()].sort((a, b) => compare(at(positions, a), at(positions, b)));
}

function flatten(node: Expression): GroupingSet {
  return node.kind === 'call' && node.name === 'ROW' ? node.args.flatMap(flatten) : [node];
}
