import { isDeepStrictEqual } from 'node:util';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { Window } from '../../logical/window.ts';
import { takesOnlyInserts } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, neverHadTime, untilTime } from '../node.ts';
import { windowingOf } from '../windowing.ts';
import type { Binary, JoinKey, JoinParts } from './joining.ts';
import { joinDetails, joinedTerms, joinFacts, TWO_INPUTS } from './joining.ts';

/** In event time. `keys` leaves out the window's start and end. */
export interface WindowJoinNode extends Binary {
  readonly kind: 'window-join';
  readonly window: Window;
  readonly leftWindowEnd: number;
  readonly rightWindowEnd: number;
}

const WINDOW_JOIN: Traits<WindowJoinNode> = {
  name: () => 'WindowJoin',
  title: 'window join',
  inputs: TWO_INPUTS,
  terms: joinedTerms,
  whyPlain: neverHadTime,
  windowing: (node) => {
    const left = windowingOf(node.left);
    if (!left || node.joinType === 'semi' || node.joinType === 'anti') return left;
    const own = node.left.columns.map((_, position) => left.properties[position]);
    return { ...left, properties: [...own, ...(windowingOf(node.right)?.properties ?? [])] };
  },
  upsertKeys: () => [],
  kinds: takesOnlyInserts('A window join'),
  state: () => untilTime('the rows of both inputs in each open window', true),
  details: (node) => joinDetails(joinFacts(node)),
  facts: joinFacts,
};

export function asWindowJoin({ join: node, columns, ids, place }: JoinParts): Lowered | undefined {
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
      place,
    );
  }
  const keys = node.keys.filter((key) => !equates('start')(key) && !equates('end')(key));
  return lowered(
    {
      kind: 'window-join',
      ...base(WINDOW_JOIN, columns, place),
      ...node,
      keys,
      window: left.window,
      leftWindowEnd: end.left,
      rightWindowEnd: end.right,
    },
    ids,
  );
}
