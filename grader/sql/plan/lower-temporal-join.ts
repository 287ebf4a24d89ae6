import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { versionTimes } from '../logical/fields.ts';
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
  const table = sourcesOf(right.node)[0]?.table ?? 'the right side';
  const { node, ids } = joinParts(join, left, right);
  if (asOf.type.timeAttribute === 'proctime') {
    throw refuse(
      'temporal-join-in-processing-time',
      `${asOf.name} is processing time. Flink joins in processing time only to a lookup table, and ${table} is a stream. ` +
        "Use the left side's event time, which also gives the same answer on every replay.",
    );
  }
  const time = at(versionTimes(join), 0);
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
