// Runs a student's answers in a process of its own, so that the server always answers, and can end a run.
import type { Exercise, Scenario, Spec, Submission } from '../course/exercise.ts';
import { findSubmission } from '../course/find-submission.ts';
import { readInput } from '../course/read-input.ts';
import { submissionFrom } from '../course/submission.ts';
import { debriefOf } from '../grading/debrief.ts';
import { withProgram } from '../grading/engines.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import { MAX_INSPECTED_EVENTS } from '../grading/limits.ts';
import { replayScenarios } from '../grading/replay.ts';
import type { ExerciseReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { originOf } from '../scenarios/origin.ts';
import type { Draft, OriginQuestion, Problem, Progress, ReplayAnswer, ReplayQuestion } from './api.ts';
import { exerciseIn } from './exercises.ts';
import { SCRATCH_FILE, scratchText } from './scratch.ts';

export interface Job {
  readonly task: keyof typeof TASKS;
  readonly folder: string;
  readonly rubrics: string | undefined;
  readonly seed: number;
  readonly question: unknown;
}

/** An error loses its class between processes, so a fault of the course or of the input is a result. */
export type JobResult = { readonly answer: unknown } | Problem;

const TASKS = { progress, verdict, replay, origin };

export default async function runJob({ task, folder, rubrics, seed, question }: Job): Promise<JobResult> {
  try {
    return { answer: await TASKS[task](exerciseIn(folder, rubrics), question as OriginQuestion, seed) };
  } catch (error) {
    if (error instanceof UsageError) return { problem: error.message };
    throw error;
  }
}

async function progress(exercise: Exercise, _: unknown, seed: number): Promise<Progress> {
  const { status, score, maxScore } = await gradeExercise(exercise, findSubmission(exercise), { seed, shrink: false });
  return { status, score, maxScore };
}

async function verdict(exercise: Exercise, draft: Draft, seed: number): Promise<ExerciseReport> {
  const submission = submissionOf(draft);
  const report = await gradeExercise(exercise, submission, { seed });
  return report.status === 'passed' ? { ...report, debrief: await debriefOf(exercise, submission) } : report;
}

async function replay(exercise: Exercise, question: ReplayQuestion): Promise<ReplayAnswer> {
  const scenario = scenarioOf(exercise, question);
  const choices = { batch: 'stepped', state: scenario.events.length <= MAX_INSPECTED_EVENTS } as const;
  const { timelines, error } = await replayScenarios(exercise.spec, submissionOf(question), [scenario], choices);
  return { timelines, error };
}

function origin(exercise: Exercise, question: OriginQuestion): Promise<number[]> {
  const { events } = scenarioOf(exercise, question);
  return withProgram({ ...exercise.spec, sinkTable: question.sink }, submissionOf(question), 'reference', (program) =>
    originOf(program, events, question.step, question.change),
  );
}

function submissionOf({ language, text }: Draft): Submission {
  return submissionFrom(`submission.${language}`, text);
}

/** A name finds only a written scenario, and so never a hidden one. */
function scenarioOf({ spec }: Exercise, { input }: ReplayQuestion): Scenario {
  if (typeof input !== 'string') return scenarioFrom(scratchText(input), spec);
  const written = spec.scenarios.find(({ name }) => name === input);
  if (written) return written;
  throw new UsageError('The exercise has no such scenario. Load the page again.');
}

let lastRead: { text: string; spec: Spec; scenario: Scenario } | undefined;

/** The same events from one edit of the answer to the next, since DuckDB's answers are kept with them. */
function scenarioFrom(text: string, spec: Spec): Scenario {
  if (lastRead?.text !== text || lastRead.spec !== spec)
    lastRead = { text, spec, scenario: readInput(text, SCRATCH_FILE, spec) };
  return lastRead.scenario;
}
