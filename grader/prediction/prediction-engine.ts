import { isDeepStrictEqual } from 'node:util';
import type { Scenario } from '../course/exercise.ts';
import type { Change } from '../model/change.ts';
import type { Engine } from '../model/engine.ts';
import { UsageError } from '../model/errors.ts';
import { FINAL_WATERMARK, type InputEvent, NO_WATERMARK, type Table } from '../model/table.ts';
import type { Step } from '../model/trace.ts';
import { eventTimeOf } from '../sql/tables.ts';
import { readPrediction } from './read-prediction.ts';

/** Plays back the changes that a student wrote down, so that the checks see a trace like any other. */
export function predictionEngine(scenarios: readonly Scenario[]): Engine {
  return {
    async prepare({ text, tables, outputColumns: columns = [] }) {
      const prediction = readPrediction(text, { tables, scenarios, columns });
      return {
        outline: { columns },
        budget: { spent: 0, left: Infinity },
        async replay(events) {
          const scenario = scenarios.find((written) => isDeepStrictEqual(written.events, events));
          if (!scenario) throw new UsageError("A prediction has changes only for the spec's own scenarios, in full.");
          return { engine: 'reference', columns, state: [], steps: stepsOf(tables, events, prediction.get(scenario)) };
        },
      };
    },
  };
}

function stepsOf(
  tables: readonly Table[],
  events: readonly InputEvent[],
  changes: ReadonlyMap<number, readonly Change[]> | undefined,
): Step[] {
  const timed = tables.filter(({ watermark }) => watermark);
  const watermarks: Record<string, number> = {};
  return [...events, undefined].map((event, index) => {
    for (const table of timed) {
      const time = event ? watermarkFrom(event, table) : FINAL_WATERMARK;
      if (time > (watermarks[table.name] ?? NO_WATERMARK)) watermarks[table.name] = time;
    }
    return { event: event ? index + 1 : 'end', changes: changes?.get(index + 1) ?? [], watermarks: { ...watermarks } };
  });
}

function watermarkFrom(event: InputEvent, table: Table): number {
  if (event.type === 'wait' || event.table !== table.name) return NO_WATERMARK;
  if (event.type === 'watermark') return event.time;
  return (eventTimeOf(table)(event.row) ?? NO_WATERMARK) - (table.watermark?.delay ?? 0);
}
