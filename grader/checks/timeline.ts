import { batchAnswerIfAny } from '../batch/batch.ts';
import { hasBatch, type ReplaySpec, type Scenario } from '../course/exercise.ts';
import { rowToJson } from '../model/format.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { formatDuration } from '../model/time.ts';
import type { Step, Trace } from '../model/trace.ts';
import { typeName } from '../model/types.ts';
import { eventTimeOf } from '../sql/tables.ts';
import { drawnPlan } from './drawn-plan.ts';
import type { JsonEvent, JsonRow, Timeline, TimelineStep } from './finding.ts';
import { insideOf, timeText } from './inside.ts';
import { changeToJson } from './show.ts';
import { wrongChanges } from './wrong-changes.ts';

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
  const timed = Object.keys(trace.steps.at(-1)?.watermarks ?? {});
  const stepOf = (step: Step): TimelineStep => {
    const { event, changes, watermarks, logs } = step;
    const input = event === 'end' ? undefined : scenario.events[event - 1];
    return {
      event,
      ...(input && { input: eventToJson(input, spec.tables) }),
      watermarks: Object.fromEntries(Object.entries(watermarks).map(([table, time]) => [table, timeText(time)])),
      changes: changes.slice(0, shown).map((change) => changeToJson(change, trace.columns)),
      ...(changes.length > shown && { omitted: changes.length - shown }),
      ...(logs?.length && { logs }),
      ...insideOf(step, timed),
    };
  };
  return {
    scenario: scenario.name,
    ...(spec.sinkTable !== undefined && { sink: spec.sinkTable }),
    tables: Object.fromEntries(spec.tables.map(({ name, columns }) => [name, columns.map((column) => column.name)])),
    columns: trace.columns.map(({ name, type }) => ({ name, type: typeName(type) })),
    ...(trace.sink?.upsert && { upsertKey: trace.sink.primaryKey }),
    ...(trace.steps[0]?.operators && { plan: drawnPlan(trace, spec.tables) }),
    steps: trace.steps.map(stepOf),
  };
}

/**
 * The timeline for a page. It adds each row's event time and, where the spec has a `batch` that runs on the input,
 * DuckDB's answer after every event and the changes that are wrong.
 */
export async function timelineWithBatch(spec: ReplaySpec, scenario: Scenario, trace: Trace): Promise<Timeline> {
  const timeline = withEventTimes(timelineOf(spec, scenario, trace), spec.tables, scenario.events);
  if (!hasBatch(spec) || !(await batchAnswerIfAny(spec, scenario.events))) return timeline;
  const { columns } = spec.output;
  const batches: (JsonRow[] | undefined)[] = [];
  for (const [index, step] of timeline.steps.entries()) {
    const stepped = step.event === 'end' || index < STEPPED_EVENTS;
    const rows = stepped && (await batchAnswerIfAny(spec, scenario.events.slice(0, index + 1)));
    batches.push(rows ? rows.map((row) => rowToJson(row, columns)) : undefined);
  }
  const wrong = await wrongChanges(spec, scenario, trace, batches);
  const steps = timeline.steps.map((step, index) => ({
    ...step,
    ...(batches[index] && { batch: batches[index] }),
    ...(wrong[index]?.length && { wrong: wrong[index] }),
  }));
  return { ...timeline, batchColumns: columns.map(({ name }) => name), steps };
}

function withEventTimes(timeline: Timeline, tables: readonly Table[], events: readonly InputEvent[]): Timeline {
  const clocks = new Map(tables.filter(({ watermark }) => watermark).map((table) => [table.name, eventTimeOf(table)]));
  const steps = timeline.steps.map((step, index) => {
    const event = events[index];
    const time = event?.type === 'row' ? clocks.get(event.table)?.(event.row) : undefined;
    return typeof time === 'number' ? { ...step, time: timeText(time) } : step;
  });
  return { ...timeline, steps };
}

export function eventToJson(event: InputEvent, tables: readonly Table[]): JsonEvent {
  if (event.type === 'wait') return { wait: formatDuration(event.duration) };
  if (event.type === 'watermark') return { table: event.table, watermark: timeText(event.time) };
  const columns = tables.find(({ name }) => name === event.table)?.columns ?? [];
  return { table: event.table, ...changeToJson(event, columns) };
}
