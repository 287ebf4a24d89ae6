import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { QueryConfig } from '../../config.ts';
import type { Field } from '../../logical/relation.ts';
import type { Join } from '../../logical/relations/join.ts';
import { versionTimes } from '../../logical/traverse.ts';
import { covers, upsertKeys } from '../keys.ts';
import { canOmitUpdateBefore, requestUpdates, whyUpdating } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, positionOf } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, none, onLine, untilTime } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { clause, termsAt, termsOf } from '../terms.ts';
import { materialize } from './calc.ts';
import type { Binary } from './joining.ts';
import {
  joinDetails,
  joinedKeys,
  joinedTerms,
  joinFacts,
  joinParts,
  onlyLeftTime,
  sideKey,
  TWO_INPUTS,
} from './joining.ts';
import { sourcesOf } from './source.ts';

/** In event time; inner or left. */
export interface TemporalJoinNode extends Binary {
  readonly kind: 'temporal-join';
  readonly leftTime: number;
  readonly rightTime: number;
  readonly ttl: number;
}

const TEMPORAL_JOIN: Traits<TemporalJoinNode> = {
  name: () => 'TemporalJoin',
  title: 'temporal join',
  inputs: TWO_INPUTS,
  terms: joinedTerms,
  whyPlain: (node, position) => onlyLeftTime(node, node.left, position),
  windowing: none,
  upsertKeys: joinedKeys,
  kinds: {
    modifies: ({ left }) => left.emits,
    whyUpdating: ({ left }) => whyUpdating(left),
    canOmitBefore: ({ left }) => canOmitUpdateBefore(left),
    request: (node, before, trendsOf) => {
      node.left = requestUpdates(node.left, before, trendsOf);
      node.right = requestUpdates(node.right, !canOmitUpdateBefore(node.right), trendsOf);
      return node;
    },
  },
  state: () => untilTime('the waiting rows, and the versions of each key from the one in force on', true),
  details: (node) => [...joinDetails(joinFacts(node)), clause('AS OF', termsAt(node.left, [node.leftTime]))],
  facts: (node) => ({ ...joinFacts(node), ttl: [node.ttl, node.ttl], time: at(termsOf(node.left), node.leftTime) }),
};

/** FOR SYSTEM_TIME AS OF an event time, on a versioned table or view. */
export function lowerTemporalJoin(
  join: Join,
  asOf: Field,
  left: Lowered,
  right: Lowered,
  { ttl }: QueryConfig,
): Lowered {
  const refuse = (code: string, message: string): InvalidSubmission => new InvalidSubmission(code, message, join.place);
  const table = sourcesOf(right.node)[0]?.table ?? 'the right side';
  const { join: node, columns, ids, place } = joinParts(join, left, right);
  if (asOf.type.timeAttribute === 'proctime') {
    throw refuse(
      'temporal-join-in-processing-time',
      `${asOf.name} is processing time. Flink joins in processing time only to a lookup table, and ${table} is a stream. ` +
        "Use the left side's event time, which also gives the same answer on every replay.",
    );
  }
  const time = at(versionTimes(join), 0);
  if (!upsertKeys(node.right).some((key) => covers(sideKey(node, 'right'), key)))
    throw refuse(...keyProblem(node.right, table));

  const times = { leftTime: positionOf(left, asOf), rightTime: positionOf(right, time) };
  const joined = lowered(
    { kind: 'temporal-join', ...base(TEMPORAL_JOIN, columns, place), ...node, ...times, ttl },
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
  const owner = keyed.kind === 'group-aggregate' ? `the GROUP BY or DISTINCT${onLine(keyed)}` : table;
  return [
    'temporal-join-key-not-joined',
    `A temporal join finds a version by its whole key. The key of ${owner} is (${names}), and ON does not set all of it equal to the left side. ` +
      'Join on that key, or correct the key.',
  ];
}
