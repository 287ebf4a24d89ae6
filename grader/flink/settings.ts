import type { Place } from '../model/errors.ts';
import { Settings } from '../sql/config.ts';

/** The only settings that reach Flink. */
const PASSED = new Set([
  'table.exec.state.ttl',
  'table.exec.sink.not-null-enforcer',
  'table.exec.sink.type-length-enforcer',
  'table.exec.sink.upsert-materialize',
  'table.exec.legacy-cast-behaviour',
  'table.exec.mini-batch.enabled',
  'table.exec.mini-batch.allow-latency',
  'table.exec.mini-batch.size',
  'table.exec.source.cdc-events-duplicate',
  'table.exec.deduplicate.insert-update-after-sensitive-enabled',
  'table.local-time-zone',
  'table.optimizer.distinct-agg.split.enabled',
  'table.optimizer.join-reorder-enabled',
]);

/** Any other setting is dropped if it cannot change the result, and is `Unsupported` if it can. */
export function reachesFlink(key: string, value: string, place: Place): boolean {
  if (!PASSED.has(key)) new Settings().set(key, value, place);
  return PASSED.has(key);
}
