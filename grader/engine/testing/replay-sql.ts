import { readReplaySpec } from '../../course/read-spec.ts';
import { at } from '../../model/arrays.ts';
import type { ReplayOptions } from '../../model/engine.ts';
import { rowToJson } from '../../model/format.ts';
import type { Trace } from '../../model/trace.ts';
import { referenceEngine } from '../reference-engine.ts';

/** The tables and events are written as in a spec. */
export async function replaySql(
  { tables, events, sql, sinkTable }: { tables: object; events: readonly object[]; sql: string; sinkTable?: string },
  options?: ReplayOptions,
): Promise<Trace> {
  const spec = readReplaySpec(JSON.stringify({ version: 1, tables, scenarios: [{ name: 'test', events }] }));
  const program = await referenceEngine.prepare({ text: sql, file: 'submission.sql', tables: spec.tables, sinkTable });
  return program.replay(at(spec.scenarios, 0).events, options);
}

/** Each change as `3: -U x,1`, where 3 is the event that caused it. */
export function changesOf({ steps, columns }: Trace): string[] {
  return steps.flatMap(({ event, changes }) =>
    changes.map(({ kind, row }) => `${event}: ${kind} ${rowToJson(row, columns).map(String).join(',')}`),
  );
}
