import { normalize } from 'node:path';
import { SingleBar } from 'cli-progress';
import type { Exercise } from '../course/exercise.ts';
import { exerciseIdOf, findExercises, loadExercise } from '../course/load.ts';
import { studentReport } from '../gradebook/grade/class-report.ts';
import { type ClassOptions, gradeClass } from '../gradebook/grade/grade-class.ts';
import { listed } from '../gradebook/listed.ts';
import { requireWholeCourse } from '../gradebook/lms/coverage.ts';
import { openGradebook } from '../gradebook/lms/open.ts';
import { type Entrant, readClass } from '../gradebook/read-class.ts';
import { compareWith, readEarlier } from '../gradebook/term/since.ts';
import type { ClassReport, ExerciseReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { classSummary, classWarnings } from '../report/class-summary.ts';
import { type Format, loadFormat } from '../report/formats.ts';
import { isUngraded } from '../report/outcomes.ts';
import { inert } from '../report/printable.ts';
import { StillUngraded } from '../report/ungraded.ts';
import { planExport } from './class-export.ts';
import { EXIT, reportFault } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { print, writeOutput } from './output.ts';
import { findScope, type ScopeFlags } from './scope.ts';

export interface ClassFlags extends SharedFlags, ScopeFlags {
  readonly exercises: string;
  readonly format: string;
  readonly output?: string;
  readonly roster?: string;
  readonly sheet?: string;
  readonly column?: string;
  readonly overrides?: string;
  readonly times?: string;
  readonly extensions?: string;
  readonly feedback?: string;
  readonly since?: string;
  readonly reveal?: boolean;
  readonly cache?: boolean;
}

export async function classCommand(source: string, flags: ClassFlags): Promise<number> {
  const format = await loadFormat(flags.format);
  checkFlags(flags, format);
  const all = findExercises([flags.exercises]);
  const { course, assignment, folders } = findScope(all, flags);
  const exercises = folders.map((folder) => loadExercise(folder, flags));
  const courseIds = all.map(exerciseIdOf);
  const gradebook = flags.sheet === undefined ? undefined : openGradebook(flags.sheet, format.sheet, flags.column);
  const earlier = flags.since === undefined ? undefined : readEarlier(flags.since);
  const wantsTimes = flags.format === 'lti';
  const found = await readClass({ ...flags, source, exercises, course, courseIds, assignment, gradebook, wantsTimes });
  const { students, strangers, unplaced } = found;
  if (strangers.length > 0)
    process.stderr.write(inert(`Not on the roster, and graded all the same:\n${listed(strangers)}\n`));
  if (setsGrades(flags, format) && !assignment && !flags.only) requireWholeCourse(students, courseIds);
  const render = planExport(found, format, { ...flags, gradebook, assignment });

  const timelines = format.timelines ?? flags.feedback !== undefined;
  const grades = await gradeWithProgress(exercises, students, { ...flags, timelines });
  const reports = students.map((student) =>
    studentReport(student, asShown(student, grades.get(student) ?? [], format), flags),
  );
  const compared = earlier && compareWith(earlier, reports);
  const notes = [...found.notes, ...(compared?.notes ?? [])];
  const report: ClassReport = {
    version: 1,
    students: compared?.students ?? reports,
    ...(unplaced.length > 0 && { unplaced }),
    ...(notes.length > 0 && { notes }),
  };

  // Standard output is for the report alone, unless that goes to a file.
  const toFile = flags.output !== undefined && flags.output !== '-';
  const say = toFile ? print : (text: string): void => void process.stderr.write(text);
  if (toFile || flags.format !== 'text') say(toFile ? classSummary(report) : classWarnings(report));
  if (flags.feedback !== undefined) {
    const { writeFeedback } = await import('./class-feedback.ts');
    say(await writeFeedback(flags.feedback, grades, flags));
  }
  try {
    writeOutput(render(report, say), flags.output);
  } catch (error) {
    if (!(error instanceof StillUngraded)) throw error;
    reportFault(error);
  }
  return reports.some((student) => student.exercises.some(isUngraded)) ? EXIT.ungraded : EXIT.passed;
}

function checkFlags(flags: ClassFlags, format: Format): void {
  const refuse = (message: string): never => {
    throw new UsageError(message);
  };
  if (!format.class && !format.sheet)
    refuse(`The ${flags.format} format holds one student's grade. Use it with \`grade exercises\`.`);
  if (format.sheet && flags.sheet === undefined) {
    const what =
      format.sheet === 'canvas'
        ? 'gradebook that you exported from Canvas'
        : 'grading worksheet that you downloaded from Moodle';
    refuse(`This format fills in the ${what}. Name that file with --sheet.`);
  }
  if (flags.format === 'text' && flags.sheet !== undefined)
    refuse('To fill in --sheet, add --format canvas or --format moodle.');
  if (flags.column !== undefined && flags.sheet === undefined)
    refuse('--column goes with --sheet, and --format canvas or --format moodle.');
  if (flags.extensions !== undefined && flags.assignment === undefined) refuse('--extensions goes with --assignment.');
  if (flags.reveal && (flags.feedback !== undefined || setsGrades(flags, format))) {
    refuse('--reveal shows hidden scenarios, so it cannot go with --feedback or a format that students read.');
  }
}

function setsGrades(flags: ClassFlags, format: Format): boolean {
  return format.sheet !== undefined || flags.format === 'lti';
}

/** Only a page has timelines, and there the instructor can replay a file that is on disk. */
function asShown({ work }: Entrant, grades: readonly ExerciseReport[], format: Format): ExerciseReport[] {
  return grades.map((grade) => {
    const { timelines: _timelines, source: _source, ...bare } = grade;
    if (!format.timelines) return bare;
    const own = work.get(grade.id);
    const path = own && 'submission' in own ? own.onDisk : undefined;
    return grade.submission && path ? { ...grade, submission: { ...grade.submission, path: normalize(path) } } : grade;
  });
}

/** The bar shows only on a terminal. */
async function gradeWithProgress(
  exercises: readonly Exercise[],
  students: readonly Entrant[],
  options: ClassOptions,
): Promise<Map<Entrant, ExerciseReport[]>> {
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
