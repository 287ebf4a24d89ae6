import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { BIGINT } from '../../model/types.ts';
import { RANKING_FUNCTIONS } from '../bind/expression.ts';
import { columnsOf, literal } from '../expressions/expr.ts';
import { extend, filter, project } from '../logical/build.ts';
import { fieldsOf, idsOf, keep } from '../logical/fields.ts';
import type { Aggregate, Filter, Join, Relation, Union } from '../logical/relation.ts';
import { mapChildren, readBy } from '../logical/traverse.ts';
import { rankRange } from './rank-range.ts';
import { asProjection, isRedundant, withoutJoin, withoutJoinBeneath } from './redundancy.ts';

type Ids = ReadonlySet<number>;

/** Drops the columns, aggregates and operators that nothing reads. The result has at least the needed fields. */
export function prune(relation: Relation, needed: Ids): Relation {
  switch (relation.kind) {
    case 'project': {
      const items = relation.items.filter(({ field }) => needed.has(field.id));
      return project(prune(relation.input, new Set(items.flatMap(({ expr }) => columnsOf(expr)))), items);
    }
    case 'aggregate':
      return pruneAggregateOnce(relation, needed);
    case 'join':
      return pruneJoin(relation, needed);
    case 'union':
      return pruneUnion(relation, needed);
    case 'over':
      // Flink pushes no projection through OVER.
      return { ...relation, input: whole(relation.input) };
    case 'filter':
      return asRank(relation, needed) ?? { ...relation, input: prune(relation.input, also(needed, relation)) };
    default:
      return mapChildren(relation, (input) => trimmed(input, also(needed, relation)));
  }
}

function also(needed: Ids, relation: Relation): Ids {
  return new Set([...needed, ...readBy(relation)]);
}

/** Has exactly the needed fields. */
function trimmed(relation: Relation, needed: Ids): Relation {
  return project(
    prune(relation, needed),
    fieldsOf(relation)
      .filter(({ id }) => needed.has(id))
      .map(keep),
  );
}

function whole(relation: Relation): Relation {
  return prune(relation, idsOf(fieldsOf(relation)));
}

/** Beneath a lone COUNT(*), Flink drops no column but those of a projection that computes something. */
function withoutComputing(input: Relation): Relation {
  return input.kind === 'project' && input.items.some(({ expr }) => expr.kind !== 'column') ? input.input : input;
}

const prunedAggregates = new WeakMap<Aggregate, Map<string, Relation>>();

/** A redundant aggregate prunes its input twice, which would double at each level of a chain of them. */
function pruneAggregateOnce(aggregate: Aggregate, needed: Ids): Relation {
  const known = prunedAggregates.get(aggregate) ?? new Map<string, Relation>();
  const key = fieldsOf(aggregate)
    .map(({ id }) => needed.has(id))
    .join();
  const result = known.get(key) ?? pruneAggregate(aggregate, needed);
  prunedAggregates.set(aggregate, known.set(key, result));
  return result;
}

function pruneAggregate(aggregate: Aggregate, needed: Ids): Relation {
  if (readBy(aggregate).length === 0) return { ...aggregate, input: whole(withoutComputing(aggregate.input)) };
  const read = aggregate.aggregations.filter(({ field }) => needed.has(field.id));
  const aggregations = read.length === 0 && aggregate.keys.length === 0 ? aggregate.aggregations.slice(0, 1) : read;
  const pruned = withoutJoinBeneath({ ...aggregate, aggregations });
  // Flink drops an unread aggregate, but goes on carrying its argument, whose updates still count.
  const result = { ...pruned, input: trimmed(pruned.input, new Set(readBy(aggregate))) };
  return isRedundant(result) ? prune(asProjection(pruned), needed) : result;
}

function pruneJoin(join: Join, needed: Ids): Relation {
  const side = withoutJoin(join, needed);
  if (side) return prune(side, needed);
  const versionTimes = join.asOf ? fieldsOf(join.right).filter(({ type }) => type.timeAttribute === 'rowtime') : [];
  const read = new Set([...also(needed, join), ...idsOf(versionTimes)]);
  // A side that nothing reads keeps its first column.
  const narrowed = (input: Relation): Relation => {
    const fields = fieldsOf(input);
    return trimmed(input, fields.some(({ id }) => read.has(id)) ? read : idsOf(fields.slice(0, 1)));
  };
  return { ...join, left: narrowed(join.left), right: narrowed(join.right) };
}

function pruneUnion(union: Union, needed: Ids): Relation {
  const isKept = (_: unknown, position: number): boolean => needed.has(at(union.fields, position).id);
  const inputs = union.inputs.map((input) => trimmed(input, idsOf(fieldsOf(input).filter(isKept))));
  return { ...union, fields: union.fields.filter(isKept), inputs };
}

/** A bound on a lone ROW_NUMBER() makes it a Top-N. */
function asRank(above: Filter, needed: Ids): Relation | undefined {
  if (above.input.kind !== 'over') return undefined;
  const [only, second] = above.input.aggregations;
  if (!only || second || !RANKING_FUNCTIONS.has(only.call.name)) return undefined;
  const { field, call, window } = only;
  const { place, input: source } = above.input;
  const range = rankRange(above.conditions, field, place);
  if (!range) return undefined;
  if (call.name !== 'ROW_NUMBER') {
    throw new InvalidSubmission(
      'rank-function',
      `A Top-N on a stream cannot use ${call.name}(). Use ROW_NUMBER().`,
      place,
    );
  }

  if (window.order.length === 0) {
    throw new InvalidSubmission(
      'over-without-order',
      'This ORDER BY is the same for every row, so it ranks nothing. Order by a column that varies.',
      place,
    );
  }

  const { first, last, rest } = range;
  const readAbove = new Set([...needed, ...rest.flatMap(columnsOf)]);
  const rank: Relation = {
    kind: 'rank',
    input: whole(source),
    partition: window.partition,
    order: window.order,
    first,
    last,
    kept: fieldsOf(source).filter(({ id }) => readAbove.has(id)),
    number: needed.has(field.id) && first !== last ? field : undefined,
    place,
  };
  return filter(first === last ? extend(rank, [{ field, expr: literal(BigInt(first), BIGINT) }]) : rank, rest);
}
