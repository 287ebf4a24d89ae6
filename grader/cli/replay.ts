import { hasBatch, type ReplaySpec, type Scenario } from '../course/exercise.ts';
import { isFolder } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { exerciseIdOf, loadExercise, loadReplaySpec } from '../course/load.ts';
import { missingError } from '../grading/grade-exercise.ts';
import { noSuchSubmission } from '../grading/grade-folders.ts';
import { replayScenarios } from '../grading/replay.ts';
import type { ReportedError } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { ReplayData } from '../report/html/page-data.ts';
import { jsonDocument } from '../report/printable.ts';
import { replayJson } from '../report/replay-json.ts';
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

  const about = { title: spec.title || id, file: submission?.file, source: submission?.text };
  const refuse = async (status: 'invalid' | 'missing' | 'ungraded', error: ReportedError): Promise<number> => {
    const text = `${errorText(error, submission?.file)}\n`;
    if (flags.format !== 'json') process.stderr.write(text);
    // What an earlier replay wrote must not stay, and pass for this one's.
    if (flags.format === 'json') writeOutput(jsonDocument({ error }), flags.output);
    else if (flags.format === 'html') writeOutput(await htmlPage({ ...about, timelines: [], error }), flags.output);
    else if (flags.output !== undefined && flags.output !== '-') writeOutput(text, flags.output);
    return exitStatus([status]);
  };
  if (!submission)
    return refuse('missing', place && !isFolder(place) ? noSuchSubmission(place) : missingError(id, spec));

  const replayed = await replayScenarios(spec, submission, scenarios, { ...flags, forPage: flags.format === 'html' });
  if ('error' in replayed) return refuse(replayed.status, replayed.error);
  const { timelines, outline } = replayed;
  const render = {
    text: () => textReplay(timelines, outline, formatContext(flags.output)),
    json: () => jsonDocument(replayJson(timelines[0], outline)),
    html: () => htmlPage({ ...about, timelines }),
  }[flags.format];
  writeOutput(await render(), flags.output);
  return EXIT.passed;
}

async function htmlPage(replay: Omit<ReplayData, 'page'>): Promise<string> {
  return (await import('../report/html/replay-page.ts')).replayPage(replay);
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
  if (events.length === numbers.size) return { ...scenario, events, expected: undefined };
  throw new UsageError(`--events takes numbers from 1 to ${scenario.events.length}, as in --events 1,3,4.`);
}
