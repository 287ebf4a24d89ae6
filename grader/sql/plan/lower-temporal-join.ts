import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { fieldsOf } from '../logical/fields.ts';
import type { Field, Join } from '../logical/relation.ts';
import { joinParts } from './join-parts.ts';
import { covers, upsertKeys } from './keys.ts';
import { type Lowered, lowered, materialize, positionOf } from './lowered.ts';
import { inputsOf, type PlanNode, type SourceNode } from './nodes.ts';

export function sourcesOf(node: PlanNode): SourceNode[] {
  return node.kind === 'source' ? [node] : inputsOf(node).flatMap(sourcesOf);
}

/** FOR SYSTEM_TIME AS OF an event time, on a versioned table or view. */
export function lowerTemporalJoin(join: Join, asOf: Field, left: Lowered, right: Lowered, ttl: number): Lowered {
  const refuse = (code: string, message: string): InvalidSubmission => new InvalidSubmission(code, message, join.place);
  const [source] = sourcesOf(right.node);
  const table = source?.table ?? 'the right side';
  const { node, ids } = joinParts(join, left, right);
  if (node.keys.length === 0) {
    throw refuse(
      'temporal-join-without-equality',
      `A temporal join finds a version by its key, so its ON needs an equality on the primary key of ${table}. A WHERE does not count.`,
    );
  }
  if (asOf.type.timeAttribute === 'proctime') {
    throw refuse(
      'temporal-join-in-processing-time',
      `${asOf.name} is processing time. Flink joins in processing time only to a lookup table, and ${table} is a stream. ` +
        "Use the left side's event time, which also gives the same answer on every replay.",
    );
  }
  const [time, secondTime] = fieldsOf(join.right).filter(({ type }) => type.timeAttribute === 'rowtime');
  if (source?.source === 'lookup') {
    throw refuse(
      'lookup-join-in-event-time',
      `${table} is a lookup table: it holds only its current rows, with no history to read as of ${asOf.name}. ` +
        'Join a versioned table, with a primary key and a watermark, or look up as of a PROCTIME() column.',
    );
  }
  if (!time || secondTime) {
    throw refuse(
      'temporal-join-without-watermark',
      `A temporal join needs to know when each version of ${table} begins, and it has ${time ? 'more than one' : 'no'} event time here. ` +
        'A versioned table needs a WATERMARK on its time column, and a view must select that column as it is.',
    );
  }
  if (time.type.kind !== asOf.type.kind) {
    throw refuse(
      'time-types-differ',
      `${asOf.name} is a ${asOf.type.kind} and ${time.name} a ${time.type.kind}. Both event times need the same type.`,
    );
  }
  if (
    !upsertKeys(node.right).some((key) =>
      covers(
        node.keys.map((pair) => pair.right),
        key,
      ),
    )
  )
    throw refuse(...keyProblem(node.right, table));

  const joined = lowered(
    { kind: 'temporal-join', ...node, leftTime: positionOf(left, asOf), rightTime: positionOf(right, time), ttl },
    ids,
  );
  return materialize(joined, (_, position) => position >= node.left.columns.length);
}

function keyProblem(right: PlanNode, table: string): [code: string, message: string] {
  let keyed = right;
  while (keyed.kind === 'calc') keyed = keyed.input;
  const [key] = upsertKeys(keyed);
  if (!key) {
    return [
      'temporal-join-without-key',
      `A temporal join needs a versioned table, and ${table} has no primary key, so Flink cannot tell which row is a new version of which. ` +
        'Declare a changelog with a PRIMARY KEY, or join a view that keeps the latest row of each key (ROW_NUMBER() … = 1).',
    ];
  }
  const names = key.map((position) => at(keyed.columns, position).name).join(', ');
  return [
    'temporal-join-key-not-joined',
    `A temporal join finds a version by its whole key. The key of ${table} is (${names}), and ON does not set all of it equal to the left side. ` +
      'Join on that key, or correct the key.',
  ];
}
