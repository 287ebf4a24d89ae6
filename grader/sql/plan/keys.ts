import { keyColumns } from '../../model/fold.ts';
import { isAssignable } from '../expressions/cast.ts';
import type { Expr } from '../expressions/expr.ts';
import { padsLeft, padsRight } from '../logical/fields.ts';
import type { ExpandNode, LookupJoinNode, PlanNode } from './nodes.ts';

/** Column positions, ascending. */
export type Key = readonly number[];

type JoinNode = Extract<PlanNode, { left: PlanNode }>;

const knownKeys = new WeakMap<PlanNode, readonly Key[]>();

export function covers(columns: Key, key: Key): boolean {
  return key.every((column) => columns.includes(column));
}

/**
 * The keys by which a node's changes can be applied as upserts, as Flink infers them. A unique key stops being one
 * when the rows are shuffled by columns outside it, since a row's retraction and its successor can then swap places.
 */
export function upsertKeys(node: PlanNode): Key[] {
  const keys = knownKeys.get(node) ?? inHashOrder(inferred(node));
  knownKeys.set(node, keys);
  return [...keys];
}

/** Where Flink takes "the first" of several keys, it is the first in a Java hash set of bit sets. */
function inHashOrder(keys: readonly Key[]): Key[] {
  const bucket = (key: Key): number => {
    const hash = key.reduce((bits, column) => bits ^ (1 << column), 1234);
    return (hash ^ (hash >>> 16)) & 15;
  };
  const sorted = keys.map((key) => [...new Set(key)].sort((a, b) => a - b));
  // A projection that repeats its keys can multiply them without end.
  return [...new Map(sorted.map((key) => [key.join(), key])).values()]
    .slice(0, 64)
    .sort((a, b) => bucket(a) - bucket(b));
}

/** The keys of an input that survive its being shuffled by these columns. */
function of(input: PlanNode, shuffledBy: Key = []): Key[] {
  return upsertKeys(input).filter((key) => covers(key, shuffledBy));
}

function leading(count: number): number[] {
  return Array.from({ length: count }, (_, position) => position);
}

function inferred(node: PlanNode): Key[] {
  switch (node.kind) {
    case 'source':
      return [keyColumns(node.columns, node.primaryKey)].filter((key) => key !== undefined);
    case 'normalize':
    case 'deduplicate':
      return [node.keys];
    case 'drop-update-before':
    case 'limit':
      return of(node.input);
    case 'calc':
      return of(node.input).flatMap((key) => projected(key, node.projection));
    case 'expand':
      return expanded(of(node.input), node);
    case 'group-aggregate':
      return [leading(node.keys.length)];
    case 'group-window-aggregate':
      return node.properties.map((_, i) => [
        ...leading(node.keys.length),
        node.keys.length + node.aggregates.length + i,
      ]);
    case 'over-aggregate':
      return of(node.input, node.keys);
    case 'temporal-sort':
      return of(
        node.input,
        node.order.map(({ column }) => column),
      );
    case 'top-n':
      if (node.isSort)
        return of(
          node.input,
          node.order.map(({ column }) => column),
        );
      if (node.emitsRank) return [[...node.keys, node.input.columns.length], ...of(node.input, node.keys)];
      return node.last === 1 ? [node.keys] : of(node.input, node.keys);
    case 'lookup-join':
      return lookedUp(of(node.input), node);
    case 'regular-join':
    case 'interval-join':
    case 'temporal-join':
      return joined(node);
    default:
      return [];
  }
}

/** The input column whose values an expression passes on without loss, if any. */
function passedColumn(expr: Expr): number | undefined {
  if (expr.kind === 'column') return expr.index;
  const [operand] = expr.kind === 'call' && expr.name === 'CAST' ? expr.args : [];
  return operand?.kind === 'column' && isAssignable(operand.type, expr.type) ? operand.index : undefined;
}

function projected(key: Key, projection: readonly Expr[]): Key[] {
  const passed = projection.map(passedColumn);
  if (passed.every((column) => column === undefined)) return [];
  const positionsOf = (column: number): number[] =>
    passed.flatMap((from, position) => (from === column ? [position] : []));
  return key.reduce<Key[]>(
    (keys, column) =>
      keys.flatMap((partial) => positionsOf(column).map((position) => [...partial, position])).slice(0, 64),
    [[]],
  );
}

function expanded(keys: readonly Key[], { columns }: ExpandNode): Key[] {
  return keys.map((key) => [...key, columns.length - 1]);
}

function shifted(key: Key, by: number): Key {
  return key.map((column) => column + by);
}

function joined(node: JoinNode): Key[] {
  const [leftKey, rightKey] = [node.keys.map(({ left }) => left), node.keys.map(({ right }) => right)];
  const left = of(node.left, leftKey);
  if (node.joinType === 'semi' || node.joinType === 'anti') return left;
  const own = of(node.right, rightKey);
  const right = own.map((key) => shifted(key, node.left.columns.length));
  return [
    ...right.flatMap((rightPart) => left.map((leftPart) => [...leftPart, ...rightPart])),
    ...(own.some((key) => covers(rightKey, key)) && !padsLeft(node.joinType) ? left : []),
    ...(left.some((key) => covers(leftKey, key)) && !padsRight(node.joinType) ? right : []),
  ];
}

function lookedUp(left: readonly Key[], node: LookupJoinNode): Key[] {
  const looksUp = node.keys.filter(({ value }) => value.kind !== 'literal');
  if (
    node.tableKey.length === 0 ||
    !covers(
      looksUp.map(({ column }) => column),
      node.tableKey,
    )
  )
    return [];
  const right = projected(node.tableKey, node.projection).map((key) => shifted(key, node.input.columns.length));
  const leftKey = looksUp.flatMap(({ value }) => passedColumn(value) ?? []);
  return [
    ...left,
    ...right.flatMap((rightPart) => left.map((leftPart) => [...leftPart, ...rightPart])),
    ...(node.joinType === 'inner' && left.some((key) => covers(leftKey, key)) ? right : []),
  ];
}
