// Finds what `grade replay` is to replay.

import { type Exercise, hasBatch, type ReplaySpec, type Scenario, type Submission } from '../course/exercise.ts';
import { isFolder, readUpTo } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { MAX_YAML_BYTES } from '../course/limits.ts';
import { exerciseIdOf, loadExercise, loadReplaySpec } from '../course/load.ts';
import { sinkExercises, sinkSpecs } from '../course/sinks.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { scenariosOf } from '../scenarios/scenarios.ts';
import { missingError } from './grade-exercise.ts';
import { noSuchSubmission } from './grade-folders.ts';
import { type ReplayChoices, type Replayed, replayScenarios } from './replay.ts';
import { DEFAULT_SEED } from './report.ts';

export interface ReplayRequest extends ReplayChoices {
  /** A file or a folder, or the submission itself. The default is the exercise's own folder. */
  readonly submission?: string | Submission;
  /** One of the tables that the query writes to. */
  readonly sink?: string;
  readonly scenario?: string;
  /** The numbers of the scenario's events to keep, as in `2,5,7-9`. */
  readonly events?: string;
  /** A file of the student's own events, or those events as a spec would hold them. */
  readonly input?: string | readonly object[];
  readonly rubrics?: string;
  readonly seed?: number;
  /** Where no scenario is named, every written one is replayed, and not only the first. */
  readonly all?: boolean;
}

export interface ReplayedFolder {
  readonly title: string;
  readonly submission?: Submission;
  readonly replayed: Replayed;
}

export async function replayFolder(folder: string, request: ReplayRequest): Promise<ReplayedFolder> {
  const [id, spec] = [exerciseIdOf(folder), specOfSink(loadReplaySpec(folder), request.sink)];
  const title = spec.title || id;
  const chosen = await chooseScenarios(folder, spec, request);
  const scenarios = chosen.map((scenario) => withEvents(scenario, request.events));
  const given = request.submission;
  const submission = typeof given === 'object' ? given : findSubmission({ id, folder, spec }, given);
  if (submission) {
    const replayed = await replayScenarios(spec, submission, scenarios, request);
    if (replayed.error || request.sink === undefined || replayed.outline.sink?.table === request.sink)
      return { title, submission, replayed };
    const { sink, sinkTables = sink ? [sink.table] : [] } = replayed.outline;
    throw new UsageError(`The query writes to no table ${request.sink}. ${suggest(request.sink, sinkTables)}`.trim());
  }
  const error = typeof given === 'string' && !isFolder(given) ? noSuchSubmission(given) : missingError(id, spec);
  return { title, replayed: { status: 'missing', error } };
}

function specOfSink(spec: ReplaySpec, sinkTable: string | undefined): ReplaySpec {
  if (sinkTable === undefined) return spec;
  if (!spec.sinks) return { ...spec, sinkTable };
  const found = sinkSpecs(spec).find((part) => part.sinkTable === sinkTable);
  if (found) return found;
  const names = spec.sinks.map((part) => part.sinkTable);
  throw new UsageError(`The exercise has no sink ${sinkTable}. ${suggest(sinkTable, names)}`);
}

function exerciseOfSink(exercise: Exercise, sinkTable: string | undefined): Exercise {
  return sinkExercises(exercise).find(({ spec }) => spec.sinkTable === sinkTable) ?? exercise;
}

async function chooseScenarios(folder: string, spec: ReplaySpec, request: ReplayRequest): Promise<readonly Scenario[]> {
  const { scenario: name, input, events, seed = DEFAULT_SEED } = request;
  if (input !== undefined) {
    if (name !== undefined) throw new UsageError('--input and --scenario both say what to replay. Give one of them.');
    const { readInput } = await import('../course/read-input.ts');
    if (typeof input === 'string') return [readInput(readUpTo(input, MAX_YAML_BYTES), input, spec)];
    // One event a line, so that the line in a message is the number of the event.
    return [readInput(`[${input.map((event) => JSON.stringify(event)).join(',\n ')}]`, 'input', spec)];
  }
  if (name === undefined) return request.all && !events ? spec.scenarios : spec.scenarios.slice(0, 1);
  const named = (scenario: Scenario): boolean => scenario.name === name;
  const written = spec.scenarios.find(named);
  if (written) return [written];
  if (hasBatch(spec) && name.startsWith('searched-')) {
    const searched = await (await import('../scenarios/search/inputs.ts')).inputWithId(spec, seed, name);
    if (searched) return [searched];
  }
  const all = hasBatch(spec)
    ? await scenariosOf(exerciseOfSink(loadExercise(folder, request), spec.sinkTable), seed)
    : [...spec.scenarios, ...(await generateScenarios(spec, seed))];
  const found = all.find(named);
  if (found) return [found];
  const visible = all.filter(({ origin }) => origin !== 'hidden').map((scenario) => scenario.name);
  throw new UsageError(`There is no scenario "${name}". ${suggest(name, visible)}`);
}

function withEvents(scenario: Scenario, list: string | undefined): Scenario {
  if (list === undefined) return scenario;
  const runs = (list === 'none' ? [] : list.split(/[, ]/)).map((run) => {
    const [, first = 0, last = first] = /^(\d+)(?:-(\d+))?$/.exec(run) ?? [];
    return { first: Number(first), last: Number(last) };
  });
  if (runs.some(({ first, last }) => first < 1 || last < first || last > scenario.events.length)) {
    throw new UsageError(`--events takes numbers from 1 to ${scenario.events.length}, as in --events 1,3,5-9.`);
  }
  const events = scenario.events.filter((_, index) =>
    runs.some(({ first, last }) => first <= index + 1 && index < last),
  );
  return { ...scenario, events, expected: undefined, expectedBySink: undefined };
}
