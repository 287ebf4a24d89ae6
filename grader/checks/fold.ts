import { Fold, keyColumns } from '../model/fold.ts';
import { stepsOf } from '../model/step-log.ts';
import type { Outline, Trace } from '../model/trace.ts';
import type { Row } from '../model/values.ts';

/** An empty fold for a submission's changes: by its upsert sink's key, or else as a multiset. */
export function foldFor({ sink, columns }: Outline): Fold {
  return new Fold(sink?.upsert ? keyColumns(columns, sink.primaryKey) : undefined);
}

/** The submission's result, in its own columns. */
export function foldTrace(trace: Trace): Row[] {
  const fold = foldFor(trace);
  for (const { changes } of stepsOf(trace)) for (const change of changes) fold.apply(change);
  return fold.rows();
}
