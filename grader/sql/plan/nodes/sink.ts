import { InvalidSubmission } from '../../../model/errors.ts';
import { keyColumns } from '../../../model/fold.ts';
import { allOf } from '../../../model/words.ts';
import type { Destination } from '../../catalog/destination.ts';
import type { QueryConfig } from '../../config.ts';
import type { Key } from '../keys.ts';
import { covers, smallestKey, upsertKeys } from '../keys.ts';
import type { TrendsOf } from '../kinds.ts';
import { canOmitUpdateBefore, inferModifyKinds, PASSES_CHANGES, requestUpdates, whyUpdating } from '../kinds.ts';
import type { Traits, Unary } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, plainInInput, unlessExpired } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { inputTerms } from '../terms.ts';

/** The root of every plan. It enforces NOT NULL on its columns, as Flink does. */
export interface SinkNode extends Unary {
  readonly kind: 'sink';
  /** A bare SELECT has none. */
  readonly table: string | undefined;
  /** Whether a row that breaks NOT NULL is left out, and does not fail the job. */
  readonly dropsNulls: boolean;
  /** Set where Flink adds a SinkUpsertMaterializer, because the input's upsert key is not the sink's key. */
  materialize?: { readonly keys: readonly number[]; readonly upsertKey?: readonly number[] };
  readonly ttl: number;
}

const SINK: Traits<SinkNode> = {
  name: () => 'Sink',
  title: 'sink',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: () => [],
  kinds: PASSES_CHANGES,
  state: ({ materialize, ttl }) =>
    materialize &&
    unlessExpired("the rows behind each of the sink's keys", materialize.upsertKey ? 'keys' : 'nothing', ttl),
  details: ({ table = '', materialize }) => [table, materialize ? 'with an upsert materializer' : ''],
  facts: none,
};

/** Puts the sink on a query, and settles which kinds each operator emits for it. */
export function withSink(query: PlanNode, destination: Destination, config: QueryConfig, trendsOf: TrendsOf): SinkNode {
  const { columns, takes, sink, place } = destination;
  checkFit(query, destination);
  const keys = takes === 'append' ? undefined : keyColumns(columns, sink?.primaryKey);
  const upsertKey = smallestKey(query);
  const within = upsertKeys(query).filter((key) => keys && covers(keys, key));
  const byKey = takes === 'upsert' && within.some((key) => key.length === keys?.length);
  const input = requestUpdates(query, !((byKey || takes === 'anything') && canOmitUpdateBefore(query)), trendsOf);
  const { ttl, upsertMaterialize } = config;
  const root: SinkNode = {
    kind: 'sink',
    ...base(SINK, columns, place),
    emits: { ...input.emits },
    input,
    table: sink?.table,
    dropsNulls: config.dropsNulls,
    ttl,
  };

  const mismatched = !isInsertOnly(input) && within.length === 0;
  if (keys && (upsertMaterialize === 'force' || (upsertMaterialize === 'auto' && mismatched)))
    root.materialize = { keys, ...(upsertKey && { upsertKey }) };
  return root;
}

/** The columns by which a sink's changes replace each other, if they do not come as a full changelog. */
export function foldKey({ input, materialize }: SinkNode): Key | undefined {
  return materialize?.keys ?? (input.emits.update && !input.emits.updateBefore ? smallestKey(input) : undefined);
}

function checkFit(query: PlanNode, destination: Destination): void {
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
  if (eventTimes.length > 1 && sink && !destination.castsAll) {
    throw new InvalidSubmission(
      'several-event-times',
      `A sink takes one event time, and this query has ${allOf(eventTimes.map(({ name }) => name))}. ` +
        'Make all but one a plain timestamp, with CAST(… AS TIMESTAMP(3)).',
      place,
    );
  }
}
