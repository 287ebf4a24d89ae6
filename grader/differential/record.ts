import { rowToJson } from '../model/format.ts';
import { typeName } from '../model/types.ts';
import type { Found } from './shrink.ts';

/** A difference as one line of a recorded-cases file, with what Flink did. */
export function recordedCase(name: string, { case: one, difference: { flink, detail, netOnly } }: Found): string {
  const { tables, sql, events } = one;
  const answer =
    flink instanceof Error
      ? { error: { phase: flink.code === 'failed-on-flink' ? 'run' : 'plan', message: flink.message } }
      : {
          mode: flink.mode,
          columns: flink.columns.map((column) => ({ name: column.name, type: typeName(column.type) })),
          changelog: flink.steps.flatMap(({ event, changes }) =>
            changes.map(({ kind, row }) => ({ event, kind, row: rowToJson(row, flink.columns) })),
          ),
        };
  return JSON.stringify({
    name,
    tables,
    sql,
    events,
    flink: answer,
    compare: netOnly ? 'folded' : 'per-event',
    difference: detail,
  });
}
