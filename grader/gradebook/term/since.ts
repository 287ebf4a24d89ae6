// Compares a regrade with the report of an earlier run.
import { decodeText } from '../../course/decode.ts';
import { readWhole } from '../../course/files.ts';
import type { Cause, ExerciseReport, StudentReport } from '../../grading/report.ts';
import { indexBy } from '../../model/arrays.ts';
import { UsageError } from '../../model/errors.ts';

export function readEarlier(file: string): StudentReport[] {
  const text = decodeText(readWhole(file));
  const refuse = (why: string): never => {
    throw new UsageError(`${file} ${why}. Give --since what \`grade class --format json\` wrote.`);
  };
  let report: { version?: unknown; students?: Partial<StudentReport>[] } | null;
  try {
    report = JSON.parse(text);
  } catch {
    return refuse('is not JSON');
  }
  const isExercise = (exercise?: Partial<ExerciseReport>): boolean =>
    typeof exercise?.id === 'string' && (exercise.score === null || typeof exercise.score === 'number');
  const isStudent = (one?: Partial<StudentReport>): boolean =>
    typeof one?.student === 'string' && Array.isArray(one.exercises) && one.exercises.every(isExercise);
  if (!Array.isArray(report?.students) || !report.students.every(isStudent)) return refuse("is not a class's report");
  if (report.version !== 1) return refuse(`is a report of version ${report.version}, and this rowkind reads version 1`);
  return report.students as StudentReport[];
}

/** Marks each score that has changed. `notes` are for the instructor. */
export function compareWith(
  earlier: readonly StudentReport[],
  students: readonly StudentReport[],
): { students: StudentReport[]; notes: string[] } {
  // One run may have had a roster and the other none, so a student's name can differ where the id does not.
  const [byName, byId] = [indexBy(earlier, ({ student }) => [student]), indexBy(earlier, idsOf)];
  const before = (now: StudentReport): StudentReport | undefined => {
    const sameId = idsOf(now).flatMap((id) => byId.get(id) ?? []);
    const sameName = [now.student, now.name].flatMap((name) => byName.get(name ?? '') ?? []);
    return sameName.find((old) => sameId.includes(old)) ?? sameName[0] ?? sameId[0];
  };
  const pairs = students.map((now) => ({ now, old: before(now) }));
  const seen = new Set(pairs.map(({ old }) => old));
  const unmatched = [
    ...pairs.filter(({ old }) => !old).map(({ now }) => now),
    ...earlier.filter((old) => !seen.has(old)),
  ];
  const names = unmatched
    .filter(({ exercises }) => exercises.some(({ status }) => status !== 'missing'))
    .map(({ student }) => student);
  const marked = pairs.map(({ now, old }) => (old ? compared(now, old) : now));
  const isSame = marked.every(
    ({ exercises, finalWas }) => finalWas === undefined && exercises.every(({ was }) => was === undefined),
  );
  const notes = [
    ...(isSame ? ['No score has changed since the earlier report.'] : []),
    ...(names.length > 0 ? [`In only one of the two reports: ${names.join(', ')}.`] : []),
  ];
  return { students: marked, notes };
}

function idsOf({ lmsId, participantId }: StudentReport): string[] {
  return [participantId ?? lmsId ?? ''];
}

function compared(now: StudentReport, old: StudentReport): StudentReport {
  const exercises = now.exercises.map((exercise) => {
    const before = old.exercises.find(({ id }) => id === exercise.id);
    if (!before || (before.score === exercise.score && before.excused === exercise.excused)) return exercise;
    return { ...exercise, was: before.score, changed: causesOf([exercise, now], [before, old]) };
  });
  // A report of the first release has no `final`.
  const finalWas = old.final === undefined ? old.score : old.final;
  const idsIn = (report: StudentReport): string =>
    report.exercises
      .map(({ id }) => id)
      .sort()
      .join();
  const differs =
    idsIn(old) === idsIn(now) && finalWas !== now.final && (old.final !== undefined || now.final !== null);
  return { ...now, exercises, ...(differs && { finalWas }) };
}

type Graded = readonly [ExerciseReport, StudentReport];

function causesOf(now: Graded, old: Graded): Cause[] {
  const differs = (read: (...graded: Graded) => unknown): boolean => read(...now) !== read(...old);
  const causes: Record<Cause, boolean> = {
    answer: differs(({ submission }) => submission?.sha256),
    spec: differs(({ spec }) => spec?.sha256),
    rubric: differs(({ rubric }) => rubric?.sha256),
    seed: differs((_, { seed }) => seed),
    override: [now, old].some(([{ overridden, excused }]) => overridden ?? excused),
    grader: differs((_, { grader, engine }) => `${grader} ${engine}`),
  };
  const found = (Object.keys(causes) as Cause[]).filter((cause) => causes[cause]);
  // With all else the same, it is the grader, even under the same version.
  return found.length > 0 ? found : ['grader'];
}
