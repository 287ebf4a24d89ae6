import { readReplaySpec } from '../../course/read-spec.ts';
import { tables as defaultTables } from '../../engine/testing/tables.ts';
import type { Task } from '../../model/engine.ts';
import type { InputEvent } from '../../model/table.ts';

/** A submission and its input, from tables and events as a spec writes them. */
export function taskOf(
  sql: string,
  events: readonly object[] = [{ wait: '1s' }],
  tables: object = defaultTables,
): { task: Task; events: readonly InputEvent[] } {
  const spec = readReplaySpec(JSON.stringify({ version: 1, tables, scenarios: [{ name: 'test', events }] }));
  return { task: { text: sql, file: 'submission.sql', tables: spec.tables }, events: spec.scenarios[0].events };
}
