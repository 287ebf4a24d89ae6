import { at } from '../../model/arrays.ts';
import type { QueryConfig } from '../config.ts';
import { filter, select, trim } from '../logical/build.ts';
import { readBy } from '../logical/traverse.ts';
import { calcOf, readByCalc } from '../optimize/calc.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { upsertKeys } from '../plan/keys.ts';
import { lower } from '../plan/lower.ts';

/** A Top-N keeps the columns that are read right above it, and its input's upsert keys. */
export function trimRank(config: QueryConfig): Rule {
  return (above) => {
    const calc = above.kind === 'project' ? calcOf(above) : undefined;
    if (calc?.core.kind !== 'rank') return undefined;
    const rank = calc.core;
    const read = new Set([...readByCalc(calc), ...readBy(rank)]);
    if (trim(rank.input, read) === rank.input) return undefined;
    const { node, ids } = lower(rank.input, config);
    const keys = upsertKeys(node).flatMap((key) => key.map((position) => at(ids, position)));
    const input = trim(rank.input, new Set([...read, ...keys]));
    return input === rank.input ? undefined : select(filter({ ...rank, input }, calc.conditions), calc.items);
  };
}
