import { isDeepStrictEqual } from 'node:util';
import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { Join } from '../logical/relation.ts';
import { type JoinParts, joinParts } from './join-parts.ts';
import { covers, upsertKeys } from './keys.ts';
import { type Lowered, lowered, materialize } from './lowered.ts';
import type { JoinKey, JoinSide, PlanNode } from './nodes.ts';
import { intervalBounds } from './time-offsets.ts';
import { windowingOf } from './window-columns.ts';

/** A join is a regular one unless its conditions tie it to a window or bound it in time. */
export function lowerJoin(join: Join, left: Lowered, right: Lowered, ttl: number): Lowered {
  const windowed = windowJoin(joinParts(join, left, right));
  if (windowed) return windowed;

  const bounds =
    join.type === 'semi' || join.type === 'anti' ? undefined : intervalBounds(join.conditions, left, right);
  if (bounds) {
    const { conditions, ...interval } = bounds;
    if (at(left.columns, bounds.leftTime).type.kind !== at(right.columns, bounds.rightTime).type.kind) {
      const message =
        'An interval join cannot compare a TIMESTAMP with a TIMESTAMP_LTZ. Both event times need the same type.';
      throw new InvalidSubmission('time-types-differ', message, join.place);
    }
    const rest = join.conditions.filter((condition) => !conditions.includes(condition));
    const { node, ids } = joinParts({ ...join, conditions: rest }, left, right);
    return lowered({ kind: 'interval-join', ...node, ...interval }, ids);
  }

  const { node, ids } = joinParts(join, materialize(left), materialize(right));
  const sides = [
    sideOf(
      node.left,
      node.keys.map((key) => key.left),
      join.ttl?.[0] ?? ttl,
    ),
    sideOf(
      node.right,
      node.keys.map((key) => key.right),
      join.ttl?.[1] ?? ttl,
    ),
  ] as const;
  return lowered({ kind: 'regular-join', ...node, sides }, ids);
}

function sideOf(input: PlanNode, joinKey: readonly number[], ttl: number): JoinSide {
  const keys = upsertKeys(input).sort((a, b) => a.length - b.length);
  const withinJoinKey = keys.find((key) => covers(joinKey, key));
  const uniqueKey = withinJoinKey ?? keys[0];
  return { joinKeyIsUnique: withinJoinKey !== undefined, ttl, ...(uniqueKey && { uniqueKey }) };
}

function windowJoin({ node, ids }: JoinParts): Lowered | undefined {
  const [left, right] = [windowingOf(node.left), windowingOf(node.right)];
  if (!left || !right) return undefined;
  const equates =
    (property: string) =>
    (key: JoinKey): boolean =>
      left.properties[key.left] === property && right.properties[key.right] === property;
  const [start, end] = [node.keys.find(equates('start')), node.keys.find(equates('end'))];
  if (!start || !end) return undefined;
  // The times must agree even in NOT NULL, which a cascaded window's has.
  if (!isDeepStrictEqual([left.window, left.time], [right.window, right.time])) return undefined;
  if (left.time.timeAttribute === 'proctime') {
    throw new InvalidSubmission(
      'window-in-processing-time',
      'Flink joins windows only in event time. Use the watermarked columns.',
      node.place,
    );
  }
  const keys = node.keys.filter((key) => !equates('start')(key) && !equates('end')(key));
  return lowered({ kind: 'window-join', ...node, keys, leftWindowEnd: end.left, rightWindowEnd: end.right }, ids);
}
