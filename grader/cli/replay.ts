import type { Timeline } from '../checks/finding.ts';
import { timelineOf, timelineWithBatch } from '../checks/timeline.ts';
import { hasBatch, type ReplaySpec, type Scenario } from '../course/exercise.ts';
import { isFolder } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { exerciseIdOf, loadExercise, loadReplaySpec } from '../course/load.ts';
import { withProgram } from '../grading/engines.ts';
import { describeError } from '../grading/errors.ts';
import { missingError } from '../grading/grade-exercise.ts';
import { noSuchSubmission } from '../grading/grade-folders.ts';
import type { ReportedError } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Outline } from '../model/trace.ts';
import { jsonDocument } from '../report/printable.ts';
import { errorText } from '../report/text/finding.ts';
import { textReplay } from '../report/text/replay.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { scenariosOf } from '../scenarios/scenarios.ts';
import { EXIT, exitStatus } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, writeOutput } from './output.ts';
import { findOneTarget } from './target.ts';

export interface ReplayFlags extends SharedFlags {
  readonly submission?: string;
  readonly scenario?: string;
  readonly events?: string;
  readonly format: 'text' | 'json' | 'html';
  readonly output?: string;
}

export async function replayCommand(name: string | undefined, flags: ReplayFlags): Promise<number> {
  const { folder, submission: place } = findOneTarget(name, flags.submission);
  const id = exerciseIdOf(folder);
  const spec = loadReplaySpec(folder);
  const scenarios = chooseScenarios(folder, spec, flags).map((scenario) => withEvents(scenario, flags.events));
  const submission = findSubmission({ id, folder, spec }, place);

  const refuse = (status: 'invalid' | 'missing' | 'ungraded', error: ReportedError): number => {
    if (flags.format === 'json') writeOutput(jsonDocument({ error }), flags.output);
    else process.stderr.write(`${errorText(error, submission?.file)}\n`);
    return exitStatus([status]);
  };
  if (!submission)
    return refuse('missing', place && !isFolder(place) ? noSuchSubmission(place) : missingError(id, spec));
  try {
    const text = await withProgram(spec, submission, flags.engine, async (program) => {
      const timelines: Timeline[] = [];
      for (const scenario of scenarios) {
        const trace = await program.replay(scenario.events);
        const withBatch = flags.format === 'html' && hasBatch(spec);
        timelines.push(
          withBatch ? await timelineWithBatch(spec, scenario, trace) : timelineOf(spec, scenario, trace, Infinity),
        );
      }
      return render(spec.title || id, timelines, program.outline, flags);
    });
    writeOutput(text, flags.output);
    return EXIT.passed;
  } catch (thrown) {
    const { status, error } = describeError(thrown, submission);
    return refuse(status, error);
  }
}

/** The one named, or else every written one. JSON holds only one. */
function chooseScenarios(folder: string, spec: ReplaySpec, flags: ReplayFlags): readonly Scenario[] {
  const { scenario: name, format, events, seed } = flags;
  if (name === undefined) return format === 'json' || events ? spec.scenarios.slice(0, 1) : spec.scenarios;
  const named = (scenario: Scenario): boolean => scenario.name === name;
  const written = spec.scenarios.find(named);
  if (written) return [written];
  const all = hasBatch(spec)
    ? scenariosOf(loadExercise(folder, flags), seed)
    : [...spec.scenarios, ...generateScenarios(spec, seed)];
  const found = all.find(named);
  if (found) return [found];
  const visible = all.filter(({ origin }) => origin !== 'hidden').map((scenario) => scenario.name);
  throw new UsageError(`There is no scenario "${name}". ${suggest(name, visible)}`);
}

function withEvents(scenario: Scenario, list: string | undefined): Scenario {
  if (list === undefined) return scenario;
  const numbers = new Set(list === 'none' ? [] : list.split(/[, ]/).map(Number));
  const events = scenario.events.filter((_, index) => numbers.has(index + 1));
  if (events.length === numbers.size) return { ...scenario, events };
  throw new UsageError(`--events takes numbers from 1 to ${scenario.events.length}, as in --events 1,3,4.`);
}

async function render(title: string, timelines: Timeline[], outline: Outline, flags: ReplayFlags): Promise<string> {
  if (flags.format === 'text') return textReplay(timelines, outline, formatContext(flags.output));
  if (flags.format === 'html') return (await import('../report/html/replay-page.ts')).replayPage(title, timelines);
  const { steps = [], columns } = timelines[0] ?? {};
  const changelog = steps.flatMap(({ event, changes }) => changes.map((change) => ({ event, ...change })));
  // An operator has no plan: only its changes tell.
  const mode = outline.mode ?? (changelog.every(({ kind }) => kind === '+I') ? 'append' : 'updating');
  return jsonDocument({ mode, columns, changelog });
}
