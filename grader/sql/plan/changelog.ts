import { InvalidSubmission } from '../../model/errors.ts';
import { keyColumns } from '../../model/fold.ts';
import type { Destination } from '../catalog/destination.ts';
import type { Settings } from '../catalog/settings.ts';
import { covers, upsertKeys } from './keys.ts';
import { base } from './lowered.ts';
import { inferModifyKinds, whyUpdating } from './modify-kinds.ts';
import { isInsertOnly, type PlanNode, type SinkNode } from './nodes.ts';
import { canOmitUpdateBefore, requestUpdates } from './update-kinds.ts';

/** Puts the sink on a query, and settles which kinds each operator emits for it. */
export function inferChangelog(query: PlanNode, destination: Destination, settings: Settings): SinkNode {
  const { columns, takes, sink, place } = destination;
  inferModifyKinds(query);
  if (takes === 'append' && !isInsertOnly(query)) {
    throw new InvalidSubmission(
      'updating-query-into-append-sink',
      `${sink?.table} can only be appended to, but the query is updating: ${whyUpdating(query)}. ` +
        "Write it to an 'upsert-kafka' table whose PRIMARY KEY is the result's grain, or make the query append-only with a window.",
      place,
    );
  }
  destination.checkSink?.();
  const eventTimes = columns.filter((_, position) => query.columns[position]?.type.timeAttribute === 'rowtime');
  if (eventTimes.length > 1 && !destination.castsAll) {
    throw new InvalidSubmission(
      'several-event-times',
      `A result can have one event time, and this has ${eventTimes.map(({ name }) => name).join(' and ')}. ` +
        'Make all but one a plain timestamp, with CAST(… AS TIMESTAMP(3)).',
      place,
    );
  }

  const keys = takes === 'upsert' ? keyColumns(columns, sink?.primaryKey) : undefined;
  const queryKeys = upsertKeys(query);
  const within = queryKeys.filter((key) => keys && covers(keys, key));
  const byKey = within.some((key) => key.length === keys?.length) && canOmitUpdateBefore(query);
  const input = requestUpdates(query, !byKey);
  const root: SinkNode = { kind: 'sink', ...base(columns, place), emits: { ...input.emits }, input, ttl: settings.ttl };

  const mismatched = !isInsertOnly(input) && within.length === 0;
  if (keys && (settings.materialize === 'force' || (settings.materialize === 'auto' && mismatched))) {
    const [upsertKey] = queryKeys.toSorted((a, b) => a.length - b.length);
    root.materialize = { keys, ...(upsertKey && { upsertKey }) };
  }
  return root;
}
