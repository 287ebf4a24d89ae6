import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { Expr } from '../expressions/expr.ts';
import { and, conjuncts, withoutSearch } from '../expressions/simplify.ts';
import { equalitiesOf } from '../logical/equalities.ts';
import { inline } from '../logical/fields.ts';
import type { Item, Join, Relation, Scan } from '../logical/relation.ts';
import { heldAlike, padded } from './join-parts.ts';
import { base, type Layout, type Lowered, lowered, plainColumn, positional } from './lowered.ts';
import type { LookupJoinNode } from './nodes.ts';

/** A lookup table beneath filters and projections, all written over the row of its events. */
export interface LookupTable {
  readonly scan: Scan;
  readonly items: readonly Item[];
  readonly conditions: readonly Expr[];
}

export function asLookupTable(relation: Relation): LookupTable | undefined {
  if (relation.kind === 'scan') {
    const items = relation.fields.map((field, i) => ({ field, expr: at(relation.source.projection, i) }));
    return relation.source.source === 'lookup' ? { scan: relation, items, conditions: [] } : undefined;
  }
  const table = relation.kind === 'filter' || relation.kind === 'project' ? asLookupTable(relation.input) : undefined;
  if (!table) return undefined;
  const overEvent = (expr: Expr): Expr => inline(withoutSearch(expr), table.items);
  if (relation.kind === 'project')
    return { ...table, items: relation.items.map(({ field, expr }) => ({ field, expr: overEvent(expr) })) };
  return {
    ...table,
    conditions: [...table.conditions, ...(relation.kind === 'filter' ? relation.conditions.map(overEvent) : [])],
  };
}

/** FOR SYSTEM_TIME AS OF a processing time, on a lookup table. */
export function lowerLookupJoin(join: Join, input: Lowered, { scan, items, conditions }: LookupTable): Lowered {
  if (equalitiesOf(join).some(({ nullsMatch }) => nullsMatch)) {
    const message = 'A lookup join cannot match NULL with NULL, as IS NOT DISTINCT FROM does. Compare with = instead.';
    throw new InvalidSubmission('join-condition', message, join.place);
  }
  const equalities = equalitiesOf(join).map(
    ({ left, right }) => [inline(right, items), positional(left, input)] as const,
  );
  const constants = conditions.flatMap(conjuncts).flatMap((condition) => {
    if (condition.kind !== 'call' || condition.name !== '=') return [];
    const [stored, value] = [
      condition.args.find(({ kind }) => kind !== 'literal'),
      condition.args.find(({ kind }) => kind === 'literal'),
    ];
    return stored && value ? [[stored, value] as const] : [];
  });
  const pairs = [...equalities, ...constants].filter(([stored]) => stored.kind === 'column');
  if (pairs.length === 0) {
    throw new InvalidSubmission(
      'temporal-join-without-equality',
      `A lookup join asks ${scan.source.table} for the rows with a key, so its ON needs an equality between a bare column of that table and a value of the same type.`,
      join.place,
    );
  }

  const right = padded(
    items.map(({ field }) => plainColumn(field)),
    join.type === 'left',
  );
  const output: Layout = {
    ids: [...input.ids, ...items.map(({ field }) => field.id)],
    columns: [...input.columns, ...right],
  };
  const [filter, condition] = [and(conditions), and(join.conditions)];
  const node: LookupJoinNode = {
    kind: 'lookup-join',
    ...base(output.columns, join.place),
    input: input.node,
    joinType: join.type,
    table: scan.source.table,
    tableColumns: scan.eventColumns,
    tableKey: scan.eventKey,
    // The keys only find the candidates: the filter and the condition still hold every equality.
    keys: pairs.flatMap(([stored, value]) =>
      stored.kind === 'column' && heldAlike(stored, value) ? [{ column: stored.index, value }] : [],
    ),
    projection: items.map(({ expr }) => expr),
    ...(join.writtenAs && { writtenAs: join.writtenAs }),
    ...(filter && { filter }),
    ...(condition && { condition: positional(condition, output) }),
  };
  return lowered(node, output.ids);
}
