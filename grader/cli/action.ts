// The grading step of action.yml. It takes its inputs from the environment, and answers through the runner's files.
import { appendFileSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Exercise, Submission } from '../course/exercise.ts';
import { isFolder } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { essenceOf, startersOf } from '../course/starters.ts';
import { asStarter } from '../grading/exercise-report.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import { buildReport, DEFAULT_SEED, type ExerciseReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { annotations } from '../report/annotations.ts';
import { classroomReport } from '../report/classroom.ts';
import { markdownReport } from '../report/markdown.ts';
import { jsonDocument } from '../report/printable.ts';
import { textReport } from '../report/text/report.ts';
import { EXIT, exitStatus, reportFault } from './exit-status.ts';
import { formatContext, print, writeWhole } from './output.ts';
import { findScope } from './scope.ts';

async function runAction(): Promise<number> {
  const [course, place, reportFile] = [
    input('COURSE', '.'),
    input('SUBMISSION', '.'),
    input('REPORT', 'rowkind-report.json'),
  ];
  const seed = Number(input('SEED', String(DEFAULT_SEED), /^\d{1,15}$/, 'a whole number'));
  const requirePass = input('REQUIRE_PASS', 'true', /^(true|false)$/, 'true or false') === 'true';
  if (!isFolder(course) || !isFolder(place)) {
    throw new UsageError(`There is no folder ${isFolder(course) ? place : course}. Check it out before this step.`);
  }
  const { folders } = findScope(findExercises([course]), {
    assignment: input('ASSIGNMENT', '') || undefined,
    only: input('EXERCISES', '').match(/\S+/g) ?? [],
  });
  const exercises = folders.map((folder) => loadExercise(folder));

  const paths = new Map<string, string>();
  const reports: ExerciseReport[] = [];
  for (const exercise of exercises) {
    const found = findOwnWork(exercise, place);
    if (found) paths.set(exercise.id, found.path);
    const graded = await gradeExercise(exercise, found, { seed });
    // Only in a trusted course do the exercises' folders hold the starters, and not the student's own work.
    const trusted = isFolder(exercise.rubricFolder) && realpathSync(course) !== realpathSync(place);
    const isStarter = trusted && found && graded.score && startersOf(exercise).has(essenceOf(found));
    reports.push(isStarter ? asStarter(graded) : graded);
  }
  const report = buildReport(reports, { seed });

  writeWhole(reportFile, jsonDocument(report));
  print([textReport(report, formatContext()), ...annotations(report, paths), ''].join('\n'));
  append('GITHUB_STEP_SUMMARY', markdownReport(report));
  append(
    'GITHUB_OUTPUT',
    `score=${report.score}\nmax-score=${report.maxScore}\npending=${report.pending}\nreport=${reportFile}\nresult=${classroomReport(report)}`,
  );
  const status = exitStatus(reports.map(({ status }) => status));
  // A green step would pass a score that is not final for one that is.
  return requirePass || status === EXIT.ungraded ? status : EXIT.passed;
}

/** With its path in the student's repository. A link could lead to the trusted course's solution, so it is refused. */
function findOwnWork(exercise: Exercise, place: string): (Submission & { readonly path: string }) | undefined {
  const found = findSubmission(exercise, place, false);
  if (!found) return undefined;
  const path = relative(place, found.path);
  const own = { ...found, path: path.split(sep).join('/') };
  if (realpathSync(found.path) === join(realpathSync(place), path)) return own;
  return {
    ...own,
    text: '',
    problem: { code: 'symbolic-link', message: `${own.path} is a symbolic link. Commit the file itself.` },
  };
}

function input(name: string, otherwise: string, pattern = /^.*$/s, expected = ''): string {
  const value = process.env[`INPUT_${name}`]?.trim() || otherwise;
  if (pattern.test(value)) return value;
  throw new UsageError(`The input ${name.toLowerCase().replace('_', '-')} must be ${expected}, not ${value}.`);
}

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) appendFileSync(file, text);
}

process.exitCode = await runAction().catch(reportFault);
