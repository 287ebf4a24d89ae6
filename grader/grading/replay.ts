// Replays a submission with no verdict, for `grade replay`, the library and the workbench.
import type { Timeline } from '../checks/finding.ts';
import { eventToJson, timelineOf, timelineWithBatch } from '../checks/timeline.ts';
import type { ReplaySpec, Scenario, Submission } from '../course/exercise.ts';
import { InvalidSubmission } from '../model/errors.ts';
import type { Outline } from '../model/trace.ts';
import { withProgram } from './engines.ts';
import { describeError, SHOWN_EVENTS } from './errors.ts';
import type { EngineChoice } from './options.ts';
import type { ReportedError } from './report.ts';

export interface ReplayChoices {
  readonly engine?: EngineChoice;
  /** Adds DuckDB's answer after every event, and shortens a flood of changes. */
  readonly forPage?: boolean;
}

export type Replayed =
  | { readonly timelines: readonly Timeline[]; readonly outline: Outline }
  | { readonly status: 'invalid' | 'ungraded'; readonly error: ReportedError };

/** Whatever the submission does ends in the result. */
export async function replayScenarios(
  spec: ReplaySpec,
  submission: Submission,
  scenarios: readonly Scenario[],
  { engine = 'reference', forPage }: ReplayChoices = {},
): Promise<Replayed> {
  let current: Scenario | undefined;
  try {
    return await withProgram(spec, submission, engine, async (program) => {
      const timelines: Timeline[] = [];
      for (current of scenarios) {
        const trace = await program.replay(current.events);
        timelines.push(
          forPage ? await timelineWithBatch(spec, current, trace) : timelineOf(spec, current, trace, Infinity),
        );
      }
      return { timelines, outline: program.outline };
    });
  } catch (thrown) {
    const { status, error } = describeError(thrown, submission);
    if (!current || !(thrown instanceof InvalidSubmission)) return { status, error };
    const input =
      current.events.length <= SHOWN_EVENTS && current.events.map((event) => eventToJson(event, spec.tables));
    return { status, error: { ...error, scenario: current.name, ...(input && { input }) } };
  }
}
