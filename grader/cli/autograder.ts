// What the bundles of `grade release --for` run: autograder.js <platform> <course> <upload> <results folder> [seed file].
// A failing student is a normal result, so it exits 0 whenever it has written one.
import { join } from 'node:path';
import { readWhole } from '../course/files.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { findUpload } from '../gradebook/find-class.ts';
import { gradeWork } from '../gradebook/grade/work.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import { withHiddenGrade, withoutHidden } from '../grading/hidden.ts';
import { buildReport, type ExerciseReport } from '../grading/report.ts';
import { withStudentReplays } from '../grading/student-commands.ts';
import { UsageError } from '../model/errors.ts';
import { loadFormat } from '../report/formats.ts';
import { EXIT, reportFault } from './exit-status.ts';
import { formatContext, writeWhole } from './output.ts';

/** The format of each file that a platform reads. */
const RESULTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  gradescope: { 'results.json': 'gradescope' },
  classroom50: { 'result.json': 'classroom50', 'release-body.md': 'markdown' },
  prairielearn: { 'results.json': 'prairielearn' },
};

const MAX_UNPLACED_NOTES = 10;

async function autograde([
  platform = '',
  course = '.',
  upload = '.',
  results = '.',
  seedFile,
]: readonly string[]): Promise<number> {
  const files = RESULTS[platform];
  if (!files) throw new UsageError(`Name the platform first: ${Object.keys(RESULTS).join(', ')}.`);
  const exercises = findExercises([course]).map((folder) => loadExercise(folder));
  const { work, unplaced } = await findUpload(upload, exercises);
  const notes = unplaced.slice(0, MAX_UNPLACED_NOTES).map(({ file, reason }) => `${file} was not graded. ${reason}`);

  const secretSeed = seedFile === undefined ? undefined : Number(readWhole(seedFile).toString());

  const [visibles, finals]: [ExerciseReport[], ExerciseReport[]] = [[], []];
  for (const exercise of exercises) {
    const own = work.get(exercise.id);
    const report = await gradeWork(exercise, own, (submission) =>
      gradeExercise(withoutHidden(exercise), submission).then(withStudentReplays),
    );
    // A file that could not be placed may be the very one that is missing.
    const visible = report.status === 'missing' ? { ...report, notes: [...notes, ...(report.notes ?? [])] } : report;
    const hides = secretSeed !== undefined && own !== undefined && 'submission' in own;
    visibles.push(visible);
    finals.push(hides ? await withHiddenGrade(exercise, own.submission, visible, secretSeed) : visible);
  }
  const context = { ...formatContext(), visible: buildReport(visibles) };
  for (const [file, format] of Object.entries(files)) {
    writeWhole(join(results, file), (await loadFormat(format)).student?.(buildReport(finals), context) ?? '');
  }
  return EXIT.passed;
}

process.exitCode = await autograde(process.argv.slice(2)).catch(reportFault);
