import { SingleBar } from 'cli-progress';
import type { Exercise } from '../course/exercise.ts';
import { exerciseIdOf, findExercises, loadExercise } from '../course/load.ts';
import { findClass, type Student } from '../gradebook/find-class.ts';
import { studentReport } from '../gradebook/grade/class-report.ts';
import { type ClassOptions, gradeClass } from '../gradebook/grade/grade-class.ts';
import { readOverrides } from '../gradebook/overrides.ts';
import { applyRoster } from '../gradebook/roster.ts';
import { readSheet } from '../gradebook/sheet.ts';
import { unscoredReport } from '../grading/exercise-report.ts';
import type { ClassReport, ExerciseReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { classSummary, classWarnings } from '../report/class-summary.ts';
import { loadFormat } from '../report/formats.ts';
import { listed, StillUngraded } from '../report/gradebook.ts';
import { isUngraded } from '../report/outcomes.ts';
import { EXIT, reportFault } from './exit-status.ts';
import { selectExercises } from './only.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, writeOutput } from './output.ts';

export interface ClassFlags extends SharedFlags {
  readonly exercises: string;
  readonly only?: readonly string[];
  readonly format: string;
  readonly output?: string;
  readonly roster?: string;
  readonly sheet?: string;
  readonly column?: string;
  readonly overrides?: string;
}

export async function classCommand(source: string, flags: ClassFlags): Promise<number> {
  const { class: render, timelines, sheet: takesSheet } = await loadFormat(flags.format);
  if (!render)
    throw new UsageError(`The ${flags.format} format holds one student's grade. Use it with \`grade exercises\`.`);
  if (!takesSheet && (flags.sheet ?? flags.column) !== undefined) {
    throw new UsageError('--sheet and --column go with --format canvas or --format moodle.');
  }
  const folders = findExercises([flags.exercises]);
  const courseIds = folders.map(exerciseIdOf);
  const exercises = selectExercises(folders, flags.only).map((folder) => loadExercise(folder, flags));
  const found = await findClass(source, exercises, courseIds);
  const students = enrol(found.students, flags);

  // Every fault of a sheet shows now, on a class that has no grades yet, and not after minutes of grading.
  const blanks = exercises.map((exercise) => unscoredReport(exercise, undefined, 'missing', { message: '' }));
  const maxScores = new Map(blanks.map(({ id, maxScore }) => [id, maxScore]));
  const overrides =
    flags.overrides === undefined ? [] : readOverrides(readSheet(flags.overrides), students, maxScores, courseIds);
  const context = {
    ...formatContext(flags.output),
    column: flags.column,
    sheet: flags.sheet === undefined ? undefined : readSheet(flags.sheet),
  };
  const reportOn = (gradesOf: (student: Student) => readonly ExerciseReport[]): ClassReport => ({
    version: 1,
    students: students.map((student) => studentReport(student, gradesOf(student), overrides, flags)),
    ...(found.unplaced.length > 0 && { unplaced: found.unplaced }),
  });
  const rehearsal = reportOn(() => blanks);
  if (takesSheet) render(rehearsal, context);

  const grades = await gradeWithProgress(exercises, students, { ...flags, timelines });
  const report = reportOn((student) => grades.get(student) ?? blanks);
  const toFile = flags.output !== undefined && flags.output !== '-';
  if (toFile) process.stdout.write(classSummary(report));
  else if (flags.format !== 'text') process.stderr.write(classWarnings(report));
  try {
    writeOutput(render(report, { ...context, now: new Date() }), flags.output);
  } catch (error) {
    if (!(error instanceof StillUngraded)) throw error;
    reportFault(error);
  }
  return report.students.some((student) => student.exercises.some(isUngraded)) ? EXIT.ungraded : EXIT.passed;
}

/** With the roster applied, and with the id that the format goes by. */
function enrol(found: readonly Student[], { roster, format }: ClassFlags): Student[] {
  const { students, strangers } =
    roster === undefined ? { students: found, strangers: [] } : applyRoster(found, readSheet(roster));
  if (strangers.length > 0) process.stderr.write(`Not on the roster, and graded all the same:\n${listed(strangers)}\n`);
  return students.map((student) => {
    const { lmsId, participantId } = student;
    // Moodle's worksheet knows only its participants. To anything else that takes grades, such an id is somebody else's.
    if (format === 'lti' || format === 'canvas') return student;
    return { ...student, lmsId: format === 'moodle' ? (participantId ?? lmsId) : (lmsId ?? participantId) };
  });
}

/** The bar shows only on a terminal. */
async function gradeWithProgress(
  exercises: readonly Exercise[],
  students: readonly Student[],
  options: ClassOptions,
): Promise<Map<Student, ExerciseReport[]>> {
  const bar = new SingleBar({
    format: 'Grading [{bar}] {value}/{total}, {duration_formatted}',
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(exercises.length * students.length, 0);
  try {
    return await gradeClass(exercises, students, { ...options, onProgress: () => bar.increment() });
  } finally {
    bar.stop();
  }
}
