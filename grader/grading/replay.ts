// Replays a submission with no verdict, for `grade replay`, the library and the workbench.

import { batchAnswer } from '../batch/batch.ts';
import { asOutput, checkAtEnd } from '../checks/convergence.ts';
import type { JsonRow, Timeline } from '../checks/finding.ts';
import { foldTrace } from '../checks/fold.ts';
import { eventToJson, timelineOf, timelineWithBatch } from '../checks/timeline.ts';
import { hasBatch, type ReplaySpec, type Scenario, type Spec, type Submission } from '../course/exercise.ts';
import { forSink, sinkSpecs } from '../course/sinks.ts';
import { InvalidSubmission, UsageError } from '../model/errors.ts';
import { rowToJson } from '../model/format.ts';
import type { Outline, Trace } from '../model/trace.ts';
import type { Column } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { withProgram } from './engines.ts';
import { describeError, SHOWN_EVENTS } from './errors.ts';
import { MAX_INSPECTED_EVENTS } from './limits.ts';
import type { EngineChoice } from './options.ts';
import type { ReportedError } from './report.ts';

export interface ReplayChoices {
  readonly engine?: EngineChoice;
  /** DuckDB's answer: on the whole input as a `comparison`, or after every event in a timeline for a page. */
  readonly batch?: 'final' | 'stepped';
  /** Adds the plan, and what each operator holds after every event. */
  readonly state?: boolean;
}

/** A folded result beside DuckDB's answer. */
export interface Comparison {
  /** In the spec's output columns, where its own fit them. */
  readonly result: { readonly columns: readonly string[]; readonly rows: readonly JsonRow[] };
  /** Absent where `batch` fails on the input. */
  readonly batch?: Comparison['result'];
  /** How the two differ, or why there is no `batch`. */
  readonly difference?: string;
}

export interface FinishedReplay {
  readonly timelines: readonly Timeline[];
  readonly outline: Pick<Outline, 'mode' | 'sink' | 'sinkTables'>;
  /** Where the query writes to several tables: each one's replay. `timelines` then has those of all. */
  readonly sinks?: Readonly<Record<string, FinishedReplay>>;
  /** Of the last scenario. */
  readonly comparison?: Comparison;
  readonly error?: undefined;
}

export type Replayed =
  | FinishedReplay
  | {
      readonly status: 'invalid' | 'missing' | 'ungraded';
      readonly error: ReportedError;
      readonly timelines?: undefined;
    };

/** Whatever the submission does ends in the result. It has every sink, unless the spec is that of one. */
export async function replayScenarios(
  spec: ReplaySpec,
  submission: Submission,
  scenarios: readonly Scenario[],
  choices: ReplayChoices = {},
): Promise<Replayed> {
  const first = await replaySink(spec, submission, scenarios, choices);
  if (first.error || !first.outline.sinkTables || (spec.sinkTable !== undefined && !spec.sinks)) return first;
  const sinks = new Map<string, FinishedReplay>();
  for (const sinkTable of first.outline.sinkTables) {
    const { tables, accepts, sha256 } = spec;
    const part = sinkSpecs(spec).find((each) => each.sinkTable === sinkTable) ?? {
      tables,
      accepts,
      sha256,
      scenarios,
      sinkTable,
    };
    const replayed = await replaySink(part, submission, forSink(scenarios, sinkTable), choices);
    if (replayed.error) return replayed;
    sinks.set(sinkTable, replayed);
  }
  const timelines = [...sinks.values()].flatMap((replayed) => replayed.timelines);
  return { timelines, outline: first.outline, sinks: Object.fromEntries(sinks) };
}

async function replaySink(
  spec: ReplaySpec,
  submission: Submission,
  scenarios: readonly Scenario[],
  { engine = 'reference', batch, state }: ReplayChoices,
): Promise<Replayed> {
  if (state) checkInspectable(engine, scenarios);
  let current: Scenario | undefined;
  try {
    return await withProgram(spec, submission, state ? 'reference' : engine, async (program) => {
      const timelines: Timeline[] = [];
      let comparison: Comparison | undefined;
      for (current of scenarios) {
        const trace = await program.replay(current.events, { inspect: state });
        timelines.push(
          batch === 'stepped'
            ? await timelineWithBatch(spec, current, trace)
            : timelineOf(spec, current, trace, Infinity),
        );
        if (batch === 'final' && hasBatch(spec)) comparison = await compare(spec, current, trace);
      }
      return { timelines, outline: program.outline, comparison };
    });
  } catch (thrown) {
    const { status, error } = describeError(thrown, submission);
    if (!current || !(thrown instanceof InvalidSubmission)) return { status, error };
    const input =
      current.events.length <= SHOWN_EVENTS && current.events.map((event) => eventToJson(event, spec.tables));
    return { status, error: { ...error, scenario: current.name, ...(input && { input }) } };
  }
}

function checkInspectable(engine: EngineChoice, scenarios: readonly Scenario[]): void {
  if (engine === 'flink') throw new UsageError('Flink does not show its state. Leave out --state or --engine flink.');
  const long = scenarios.find(({ events }) => events.length > MAX_INSPECTED_EVENTS);
  if (!long) return;
  const size = `${long.events.length} events, and --state shows ${MAX_INSPECTED_EVENTS} at most`;
  throw new UsageError(`"${long.name}" has ${size}. Choose some with --events.`);
}

async function compare(spec: Spec, { events }: Scenario, trace: Trace): Promise<Comparison> {
  const table = (rows: readonly Row[], columns: readonly Column[]): Comparison['result'] => ({
    columns: columns.map(({ name }) => name),
    rows: rows.map((row) => rowToJson(row, columns)),
  });
  const folded = foldTrace(trace);
  const conformed = asOutput(spec, folded, trace.columns);
  const result = conformed ? table(conformed, spec.output.columns) : table(folded, trace.columns);
  try {
    const batch = table(await batchAnswer(spec, events), spec.output.columns);
    return { result, batch, difference: (await checkAtEnd(spec, events, trace))[0]?.message };
  } catch (error) {
    // The rows are the student's own, so the course is not at fault.
    if (error instanceof UsageError) return { result, difference: error.message };
    throw error;
  }
}
