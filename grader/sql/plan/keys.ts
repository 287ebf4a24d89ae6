import { distinctBy } from '../../model/arrays.ts';
import { isAssignable } from '../expressions/cast.ts';
import type { Expr } from '../expressions/expr.ts';
import type { PlanNode } from './plan.ts';

/** Column positions, ascending. */
export type Key = readonly number[];

/** A projection that repeats its keys can multiply them without end. */
const MAX_KEYS = 64;

const knownKeys = new WeakMap<PlanNode, readonly Key[]>();

export function covers(columns: Key, key: Key): boolean {
  return key.every((column) => columns.includes(column));
}

/** The keys by which a node's changes can be applied as upserts, as Flink infers them. */
export function upsertKeys(node: PlanNode): Key[] {
  const keys = knownKeys.get(node) ?? inHashOrder(node.traits.upsertKeys(node));
  knownKeys.set(node, keys);
  return [...keys];
}

export function smallestKey(node: PlanNode): Key | undefined {
  return upsertKeys(node).sort((a, b) => a.length - b.length)[0];
}

/** Where Flink takes "the first" of several keys, it is the first in a Java hash set of bit sets. */
function inHashOrder(keys: readonly Key[]): Key[] {
  const bucket = (key: Key): number => {
    const hash = key.reduce((bits, column) => bits ^ (1 << column), 1234);
    return (hash ^ (hash >>> 16)) & 15;
  };
  const sorted = keys.map((key) => [...new Set(key)].sort((a, b) => a - b));
  return distinctBy(sorted, (key) => key.join())
    .slice(0, MAX_KEYS)
    .sort((a, b) => bucket(a) - bucket(b));
}

/**
 * The keys of an input that survive its being shuffled by these columns. Under any other key, a row's retraction and
 * its successor could swap places.
 */
export function survivingKeys(input: PlanNode, shuffledBy: Key): Key[] {
  return upsertKeys(input).filter((key) => covers(key, shuffledBy));
}

/** The first so many columns. */
export function leading(count: number): number[] {
  return Array.from({ length: count }, (_, position) => position);
}

/** The input column whose values an expression passes on without loss, if any. */
export function passedColumn(expr: Expr): number | undefined {
  if (expr.kind === 'column') return expr.index;
  const [operand] = expr.kind === 'call' && expr.name === 'CAST' ? expr.args : [];
  return operand?.kind === 'column' && isAssignable(operand.type, expr.type) ? operand.index : undefined;
}

/** Each place where a projection has all of a key. */
export function projectedKeys(key: Key, projection: readonly Expr[]): Key[] {
  const passed = projection.map(passedColumn);
  if (passed.every((column) => column === undefined)) return [];
  const positionsOf = (column: number): number[] =>
    passed.flatMap((from, position) => (from === column ? [position] : []));
  return key.reduce<Key[]>(
    (keys, column) =>
      keys.flatMap((partial) => positionsOf(column).map((position) => [...partial, position])).slice(0, MAX_KEYS),
    [[]],
  );
}

export function shifted(key: Key, by: number): Key {
  return key.map((column) => column + by);
}
