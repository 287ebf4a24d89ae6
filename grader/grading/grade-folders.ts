import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Exercise } from '../course/exercise.ts';
import { isFile, isFolder } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { loadExercise } from '../course/load.ts';
import { UsageError } from '../model/errors.ts';
import { debriefOf } from './debrief.ts';
import { unscoredReport } from './exercise-report.ts';
import { gradeExercise } from './grade-exercise.ts';
import { withoutHidden } from './hidden.ts';
import type { GradeOptions } from './options.ts';
import { buildReport, type ExerciseReport, type Report, type ReportedError } from './report.ts';

export interface FolderOptions extends Omit<GradeOptions, 'paths'> {
  /** A file or a folder. The default is each exercise's own folder. */
  readonly submission?: string;
  readonly rubrics?: string;
  /** Lets a replay command name a path outside the working directory, which a report that is kept must not hold. */
  readonly localPaths?: boolean;
  /** Adds a `debrief` to each pass. */
  readonly debrief?: boolean;
  /** Leaves the hidden scenarios out, as a student's copy does. */
  readonly visibleOnly?: boolean;
}

/** Grades one student's answers to the exercises in these folders. */
export async function gradeFolders(folders: readonly string[], options: FolderOptions): Promise<Report> {
  const { submission } = options;
  if (submission !== undefined && isFile(submission) && folders.length > 1) {
    throw new UsageError(`${submission} can answer only one exercise. Name that one, or give --submission a folder.`);
  }
  const exercises = folders
    .map((folder) => loadExercise(folder, options))
    .map((exercise) => (options.visibleOnly ? withoutHidden(exercise) : exercise));
  const reports: ExerciseReport[] = [];
  for (const exercise of exercises) reports.push(await gradeFolder(exercise, options, folders.length === 1));
  return buildReport(reports, options);
}

export function noSuchSubmission(path: string): ReportedError {
  return { message: `There is no ${basename(path)} where --submission says. Check the path.`, code: 'missing' };
}

async function gradeFolder(exercise: Exercise, options: FolderOptions, only: boolean): Promise<ExerciseReport> {
  const { submission: place, rubrics, localPaths } = options;
  if (place !== undefined && !isFile(place) && !isFolder(place)) {
    return unscoredReport(exercise, undefined, 'missing', noSuchSubmission(place));
  }
  const submission = findSubmission(exercise, place, only);
  const shown = (path: string, otherwise: string): string => {
    const near = relative('.', path) || '.';
    const outside = near.split(sep)[0] === '..' || isAbsolute(near);
    return (outside ? (localPaths ? path : otherwise) : near).split(sep).join('/');
  };
  const paths = {
    exercise: shown(exercise.folder, join('exercises', exercise.id)),
    ...(place !== undefined && submission && { submission: shown(submission.path, submission.file) }),
    ...(rubrics !== undefined && { rubrics: shown(rubrics, basename(resolve(rubrics))) }),
  };
  const report = await gradeExercise(exercise, submission, { ...options, paths });
  if (!options.debrief || !submission || report.status !== 'passed') return report;
  return { ...report, debrief: await debriefOf(exercise, submission) };
}
