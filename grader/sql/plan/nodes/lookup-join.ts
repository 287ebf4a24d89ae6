import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { JoinType, Term } from '../../../model/plan-summary.ts';
import type { Column } from '../../../model/types.ts';
import type { Expr } from '../../expressions/expr.ts';
import { and, conjuncts, withoutSearch } from '../../expressions/simplify.ts';
import { equalitiesOf } from '../../logical/equalities.ts';
import { inline } from '../../logical/fields.ts';
import type { Item, Relation } from '../../logical/relation.ts';
import type { Join } from '../../logical/relations/join.ts';
import type { Scan } from '../../logical/relations/scan.ts';
import type { Key } from '../keys.ts';
import { covers, passedColumn, projectedKeys, shifted, upsertKeys } from '../keys.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Layout, Lowered } from '../lowered.ts';
import { lowered, plainColumn, positional } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT } from '../node.ts';
import { conditionTerms, inputTerms, storedTerm, termOf, termsOf } from '../terms.ts';
import type { JoinFacts } from './joining.ts';
import { heldAlike, joinDetails, onlyLeftTime, padded } from './joining.ts';

/** Inner or left. It emits the input row, then `projection`. */
export interface LookupJoinNode extends Unary {
  readonly kind: 'lookup-join';
  readonly joinType: JoinType;
  readonly writtenAs?: JoinType;
  readonly table: string;
  /** The columns of the event's row. */
  readonly tableColumns: readonly Column[];
  /** The key by which the table's events change it, as positions in the event's row. */
  readonly tableKey: readonly number[];
  /** Each is a position in the event's row, and the value that it must have, computed from the input row. */
  readonly keys: readonly { readonly column: number; readonly value: Expr }[];
  /** Both over the event's row. */
  readonly filter?: Expr;
  readonly projection: readonly Expr[];
  /** Over the output row. */
  readonly condition?: Expr;
}

const LOOKUP_JOIN: Traits<LookupJoinNode> = {
  name: () => 'LookupJoin',
  title: 'lookup join',
  inputs: ONE_INPUT,
  terms: (node) => [...inputTerms(node), ...node.projection.map((expr) => termOf(expr, tableTerms(node)))],
  whyPlain: (node, position) => onlyLeftTime(node, node.input, position),
  windowing: none,
  upsertKeys: lookedUpKeys,
  kinds: PASSES_CHANGES,
  state: none,
  details: (node) => [node.table, ...joinDetails({ ...lookupFacts(node), conditions: [] })],
  facts: lookupFacts,
};

function tableTerms({ table, tableColumns }: LookupJoinNode): Term[] {
  return tableColumns.map((column) => storedTerm(table, column));
}

function lookedUpKeys({ input, keys, tableKey, projection, joinType }: LookupJoinNode): Key[] {
  const looksUp = keys.filter(({ value }) => value.kind !== 'literal');
  const columns = looksUp.map(({ column }) => column);
  if (tableKey.length === 0 || !covers(columns, tableKey)) return [];
  const left = upsertKeys(input);
  const right = projectedKeys(tableKey, projection).map((key) => shifted(key, input.columns.length));
  const leftKey = looksUp.flatMap(({ value }) => passedColumn(value) ?? []);
  return [
    ...left,
    ...right.flatMap((rightPart) => left.map((leftPart) => [...leftPart, ...rightPart])),
    ...(joinType === 'inner' && left.some((key) => covers(leftKey, key)) ? right : []),
  ];
}

function lookupFacts(node: LookupJoinNode): JoinFacts {
  const [left, right] = [inputTerms(node), tableTerms(node)];
  return {
    operator: node.kind,
    joinType: node.joinType,
    keys: node.keys.map(({ column, value }) => [termOf(value, left), at(right, column)]),
    conditions: [...conditionTerms(node.filter, right), ...conditionTerms(node.condition, termsOf(node))],
    ttl: [0, 0],
    ...(node.writtenAs && { writtenAs: node.writtenAs }),
  };
}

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
    ...base(LOOKUP_JOIN, output.columns, join.place),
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
