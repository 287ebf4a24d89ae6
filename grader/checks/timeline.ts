import { batchAnswer, batchAnswerIfAny } from '../batch/batch.ts';
import type { ReplaySpec, Scenario, Spec } from '../course/exercise.ts';
import { rowToJson } from '../model/format.ts';
import { FINAL_WATERMARK, type InputEvent, type Table } from '../model/table.ts';
import { formatDuration, formatTimestamp } from '../model/time.ts';
import type { Step, Trace } from '../model/trace.ts';
import { typeName } from '../model/types.ts';
import type { JsonEvent, Timeline, TimelineStep } from './finding.ts';
import { changeToJson } from './show.ts';

/** A report shows no more of one event's changes, so that a flood of rows does not become a flood of text. */
const SHOWN_CHANGES = 200;

/** Past these, DuckDB's answer is given only at the end. */
const STEPPED_EVENTS = 200;

export function timelineOf(
  spec: ReplaySpec,
  scenario: Scenario,
  trace: Trace,
  shown: number = SHOWN_CHANGES,
): Timeline {
  const stepOf = ({ event, changes, watermarks, logs }: Step): TimelineStep => {
    const input = event === 'end' ? undefined : scenario.events[event - 1];
    return {
      event,
      ...(input && { input: eventToJson(input, spec.tables) }),
      watermarks: Object.fromEntries(Object.entries(watermarks).map(([table, time]) => [table, watermarkText(time)])),
      changes: changes.slice(0, shown).map((change) => changeToJson(change, trace.columns)),
      ...(changes.length > shown && { omitted: changes.length - shown }),
      ...(logs?.length && { logs }),
    };
  };
  return {
    scenario: scenario.name,
    tables: Object.fromEntries(spec.tables.map(({ name, columns }) => [name, columns.map((column) => column.name)])),
    columns: trace.columns.map(({ name, type }) => ({ name, type: typeName(type) })),
    ...(trace.sink?.upsert && { upsertKey: trace.sink.primaryKey }),
    steps: trace.steps.map(stepOf),
  };
}

/** The timeline with DuckDB's answer at the end, and after every event at which `batch` has one. */
export async function timelineWithBatch(spec: Spec, scenario: Scenario, trace: Trace): Promise<Timeline> {
  const timeline = timelineOf(spec, scenario, trace);
  const { columns } = spec.output;
  const final = await batchAnswer(spec, scenario.events);
  const steps: TimelineStep[] = [];
  for (const [index, step] of timeline.steps.entries()) {
    const rows =
      step.event === 'end'
        ? final
        : index < STEPPED_EVENTS && (await batchAnswerIfAny(spec, scenario.events.slice(0, index + 1)));
    steps.push(rows ? { ...step, batch: rows.map((row) => rowToJson(row, columns)) } : step);
  }
  return { ...timeline, batchColumns: columns.map(({ name }) => name), steps };
}

export function eventToJson(event: InputEvent, tables: readonly Table[]): JsonEvent {
  if (event.type === 'wait') return { wait: formatDuration(event.duration) };
  if (event.type === 'watermark') return { table: event.table, watermark: watermarkText(event.time) };
  const columns = tables.find(({ name }) => name === event.table)?.columns ?? [];
  return { table: event.table, ...changeToJson(event, columns) };
}

function watermarkText(time: number): string {
  return time === FINAL_WATERMARK ? 'final' : formatTimestamp(time);
}
