import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { QueryConfig } from '../../config.ts';
import type { WindowAssign } from '../../logical/relations/window-assign.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import type { Window } from '../../logical/window.ts';
import { printWindow, windowSize } from '../../logical/window.ts';
import { PASSES_CHANGES } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, positionOf } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, ONE_INPUT, untilTime, whyPlain } from '../node.ts';
import { clause, termsAt, termsOf, windowTerm } from '../terms.ts';
import { behind, onLocalClock, onlyWindowTime } from '../windowing.ts';

/** A window TVF on its own. It emits the input row, then `window_start`, `window_end` and `window_time`. */
export interface WindowAssignNode extends Unary {
  readonly kind: 'window-assign';
  readonly window: Window;
  readonly eventTime: boolean;
  readonly time: number;
  /** Of a session. */
  readonly partitionKeys: readonly number[];
}

const PROPERTIES = ['start', 'end', 'time'] as const;

const WINDOW_ASSIGN: Traits<WindowAssignNode> = {
  name: () => 'WindowTableFunction',
  title: 'SESSION',
  inputs: ONE_INPUT,
  terms: ({ input }) => [...termsOf(input), ...PROPERTIES.map(windowTerm)],
  whyPlain: onlyWindowTime,
  windowing: ({ window, input, time, partitionKeys }) => ({
    window,
    time: at(input.columns, time).type,
    partition: partitionKeys,
    properties: behind(input.columns.length, PROPERTIES),
  }),
  upsertKeys: () => [],
  kinds: PASSES_CHANGES,
  state: ({ window, eventTime }) =>
    window.kind === 'session' ? untilTime('the rows of each open session', eventTime) : undefined,
  details: ({ window, input, time, partitionKeys }) => [
    clause(`${printWindow(window)} on`, termsAt(input, [time])),
    clause('PARTITION BY', termsAt(input, partitionKeys)),
  ],
  facts: ({ kind, window }) => ({ operator: kind, size: windowSize(window) }),
};

export function lowerWindowAssign(assign: WindowAssign, input: Lowered, config: QueryConfig): Lowered {
  const { window, time, partition, added, place } = assign;
  const position = positionOf(input, time);
  const { timeAttribute } = at(input.columns, position).type;
  if (!timeAttribute) {
    const message = `A window needs a time attribute, and ${time.name} is a plain timestamp here. ${whyPlain(input.node, position)}`;
    throw new InvalidSubmission('window-without-time-attribute', message, place);
  }
  // A TVF keeps the types that it was validated with, so an event time that its input lost is one again.
  const eventTimes = fieldsOf(assign.input).filter(({ type }) => type.timeAttribute === 'rowtime');
  const passed = input.columns.map((current, i) => eventTimes.find(({ id }) => id === input.ids[i]) ?? current);
  const node: WindowAssignNode = {
    kind: 'window-assign',
    ...base(WINDOW_ASSIGN, [...passed, ...added], place),
    input: input.node,
    window: onLocalClock(window, time.type, config),
    eventTime: timeAttribute === 'rowtime',
    time: position,
    partitionKeys: partition.map((field) => positionOf(input, field)),
  };
  return lowered(node, [...input.ids, ...added.map(({ id }) => id)]);
}
