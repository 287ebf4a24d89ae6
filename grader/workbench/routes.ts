import { type Context, Hono } from 'hono';
import type { Exercise, Language } from '../course/exercise.ts';
import { exerciseIdOf, loadReplaySpec } from '../course/load.ts';
import { inStudyOrder, loadCourse } from '../course/load-course.ts';
import { UsageError } from '../model/errors.ts';
import { AGGREGATES } from '../sql/expressions/aggregates/definitions.ts';
import { FUNCTIONS } from '../sql/expressions/functions/index.ts';
import type { CourseInfo, Save } from './api.ts';
import { exerciseIn, infoOn } from './exercises.ts';
import { answerDocument, type Document, load, save, scratchDocument } from './files.ts';
import type { Runner } from './runner.ts';
import type { Job } from './worker.ts';

export interface Settings {
  /** The course's exercises. A request names one by its id, and never gives a path. */
  readonly folders: readonly string[];
  readonly start?: string;
  readonly rubrics?: string;
  readonly seed: number;
}

/** The course's progress has a runner of its own, so that it never holds up a verdict. */
export function apiRoutes(settings: Settings, runners: { editor: Runner; progress: Runner }): Hono {
  const { folders, rubrics, seed } = settings;
  const folderOf = (c: Context): string => {
    const folder = folders.find((one) => exerciseIdOf(one) === c.req.param('id'));
    if (folder === undefined) throw new UsageError('The course has no such exercise.');
    return folder;
  };
  const exerciseOf = (c: Context): Exercise => exerciseIn(folderOf(c), rubrics);
  const answerOf = (c: Context): Document<string> => answerDocument(exerciseOf(c), c.req.param('language') as Language);

  const ask = async (c: Context, runner: Runner, task: Job['task'], question?: unknown): Promise<Response> => {
    const result = await runner.run({ task, folder: folderOf(c), rubrics, seed, question }, c.req.raw.signal);
    return 'answer' in result ? c.json(result.answer) : c.json(result, 400);
  };
  const store = async <T>(c: Context, document: Document<T>, fits: (value: unknown) => boolean): Promise<Response> => {
    const request = await c.req.json<Save<T>>();
    if (!fits(request.value)) throw new UsageError('The request has no value to save.');
    const saved = save(document, request);
    return saved ? c.json(saved) : c.json(load(document), 409);
  };

  const api = new Hono();
  api.get('/course', (c) => c.json(courseInfo(settings)));
  api.get('/exercises/:id', (c) => c.json(infoOn(exerciseOf(c))));
  api.get('/exercises/:id/progress', (c) => ask(c, runners.progress, 'progress'));
  for (const task of ['verdict', 'replay', 'origin'] as const) {
    api.post(`/exercises/:id/${task}`, async (c) => ask(c, runners.editor, task, await c.req.json()));
  }
  api.get('/exercises/:id/answer/:language{(?:sql|ts|changelog)}', (c) => c.json(load(answerOf(c))));
  api.put('/exercises/:id/answer/:language{(?:sql|ts|changelog)}', (c) =>
    store(c, answerOf(c), (value) => typeof value === 'string'),
  );
  api.get('/exercises/:id/scratch', (c) => c.json(load(scratchDocument(exerciseOf(c)))));
  api.put('/exercises/:id/scratch', (c) => store(c, scratchDocument(exerciseOf(c)), Array.isArray));
  return api;
}

function courseInfo({ folders, start }: Settings): CourseInfo {
  const course = loadCourse(folders);
  const exercises = inStudyOrder(folders, course).map((folder) => {
    const id = exerciseIdOf(folder);
    const assignment = course.assignments.find((one) => one.exercises.includes(id))?.title;
    return { id, title: titleIn(folder) || id, assignment };
  });
  const functions = [...FUNCTIONS.keys(), ...AGGREGATES.keys()].filter((name) => /^[A-Z]\w+$/.test(name));
  return { exercises, start, functions };
}

/** A spec with a fault shows it when its exercise is opened, and does not keep the others shut. */
function titleIn(folder: string): string | undefined {
  try {
    return loadReplaySpec(folder).title;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
