// All that can be known about a class before it is graded. Each fault of a sheet shows now, and not minutes later.
import { count } from '../checks/show.ts';
import type { Assignment, Course } from '../course/course.ts';
import type { Exercise } from '../course/exercise.ts';
import { unscoredReport } from '../grading/exercise-report.ts';
import type { ExerciseReport } from '../grading/report.ts';
import { at } from '../model/arrays.ts';
import { UsageError } from '../model/errors.ts';
import type { Unplaced } from './answers/choose.ts';
import { findClass, inOrder } from './find-class.ts';
import type { Gradebook } from './lms/gradebook.ts';
import { seatAll, seatParticipants } from './lms/seats.ts';
import { canBeNameOf, type Directory } from './people/directory.ts';
import { enrol } from './people/enrol.ts';
import { shareWork } from './people/groups.ts';
import { readRoster } from './people/roster.ts';
import { readSheet } from './sheet.ts';
import { hasAnswers, type Member, type Student } from './student.ts';
import type { Dated } from './term/dates.ts';
import { type Deadline, deadlineOf, isLate, readExtensions } from './term/late.ts';
import { type Override, readOverrides } from './term/overrides.ts';
import { handInTimes, readTimes } from './term/times.ts';

export interface ClassSources {
  /** The folder or archive. */
  readonly source: string;
  readonly exercises: readonly Exercise[];
  readonly course: Course;
  readonly courseIds: readonly string[];
  readonly assignment?: Assignment | undefined;
  readonly gradebook?: Gradebook | undefined;
  /** Set where the times of hand-ins are wanted even where nothing is deducted. */
  readonly wantsTimes?: boolean;
  readonly roster?: string | undefined;
  readonly times?: string | undefined;
  readonly extensions?: string | undefined;
  readonly overrides?: string | undefined;
}

/** A student, with what the instructor has decided for them. */
export interface Entrant extends Student {
  readonly overrides: ReadonlyMap<string, Override>;
  readonly deadline?: Deadline;
}

export interface Class {
  readonly students: readonly Entrant[];
  /** The report on each exercise for a student who handed in nothing. */
  readonly blanks: readonly ExerciseReport[];
  readonly unplaced: readonly Unplaced[];
  /** Those who are not on the roster. */
  readonly strangers: readonly string[];
  /** Sentences for the instructor. */
  readonly notes: readonly string[];
}

const NO_DATES: Dated = { dates: new Map(), strays: [] };

export async function readClass(sources: ClassSources): Promise<Class> {
  const { exercises, course, courseIds, assignment, gradebook } = sources;
  const { members, sheetOnly, unplaced, strangers, notes } = await readMembers(sources);
  const blanks = exercises.map((exercise) => unscoredReport(exercise, undefined, 'missing', { message: '' }));
  const maxScores = new Map(blanks.map(({ id, maxScore }) => [id, maxScore]));
  const overrides =
    sources.overrides === undefined
      ? undefined
      : readOverrides(readSheet(sources.overrides), members, maxScores, courseIds);
  const times =
    sources.times === undefined ? NO_DATES : readTimes(readSheet(sources.times), members, course, assignment?.name);
  const extensions =
    sources.extensions === undefined || !assignment
      ? NO_DATES
      : readExtensions(readSheet(sources.extensions), members, course, assignment.name);

  const wantsTimes = sources.wantsTimes || assignment?.late !== undefined || sources.times !== undefined;
  // With no zone and no penalty, a sheet's times are of no use, and no reason to stop.
  const timedSheet = assignment?.late || course.timeZone ? gradebook : undefined;
  const timeOf = wantsTimes ? handInTimes(members, times.dates, timedSheet, course.timeZone) : undefined;
  const shared = shareWork(members, (handIn) => timeOf?.get(handIn));
  const students = members.flatMap((member, index): Entrant[] => {
    const [own, extension] = [overrides?.get(member), extensions.dates.get(member)];
    if (sheetOnly.has(member) && !own) return [];
    const deadline = assignment && deadlineOf(assignment, extension, course.timeZone);
    return [{ ...at(shared, index), overrides: own ?? new Map(), ...(deadline && { deadline }) }];
  });

  // A name that is nobody's may be a student who handed in nothing, or a slip that costs another student points.
  const knowsAll = (sources.roster ?? gradebook) !== undefined;
  const anyLate = students.some(({ time, deadline }) => deadline && isLate(time, deadline));
  const anyUnlisted = members.some((member) => member.handIns.some(hasAnswers) && !times.dates.has(member));
  const [slip] = [...(knowsAll || anyLate ? extensions.strays : []), ...(anyUnlisted ? times.strays : [])];
  if (slip) throw new UsageError(knowsAll ? slip : `${slip} If they handed in nothing, pass a --roster that has them.`);
  const skipped = [...times.strays, ...extensions.strays].map((stray) => `Skipped ${stray}`);
  return { students, blanks, unplaced, strangers, notes: [...notesOnTimes(students, sources), ...notes, ...skipped] };
}

async function readMembers({
  source,
  exercises,
  courseIds,
  assignment,
  gradebook,
  roster: file,
}: ClassSources): Promise<
  Pick<Class, 'unplaced' | 'strangers' | 'notes'> & { members: Member[]; sheetOnly: Set<Member> }
> {
  const roster = file === undefined ? undefined : readRoster(readSheet(file));
  const lists = [roster?.list, gradebook?.seats].filter((list) => list !== undefined);
  const found = await findClass(source, exercises, { ids: courseIds, lists, assignment: assignment?.name });
  const senders = gradebook ? seatParticipants(found.members, gradebook) : found.members;
  const { members, strangers } = roster ? enrol(senders, roster) : { members: senders, strangers: [] };
  const { seated, others } = gradebook ? seatAll(members, gradebook) : { seated: members, others: [] };
  return {
    members: inOrder([...seated, ...others]),
    sheetOnly: new Set(others),
    unplaced: found.unplaced,
    strangers: strangers.map(({ student }) => student),
    notes: notesOnGroups(senders, lists),
  };
}

function notesOnTimes(students: readonly Entrant[], { course, assignment, exercises }: ClassSources): string[] {
  if (!assignment) {
    const timed = course.assignments.filter(
      ({ late, exercises: ids }) => late && exercises.some(({ id }) => ids.includes(id)),
    );
    return timed.length > 0
      ? [`Nothing is deducted for late work without --assignment, as in --assignment ${timed[0]?.name}.`]
      : [];
  }
  const untimed = students.filter((student) => student.deadline && hasAnswers(student) && student.time === undefined);
  const marked = (late: boolean | undefined): string[] =>
    untimed.filter(({ markedLate }) => markedLate === late).map(({ student }) => student);
  const [late, unmarked, onTime] = [marked(true), marked(undefined), marked(false)];
  const noTime = 'No time of hand-in is known, so nothing is deducted';
  return [
    late.length > 0 && `Canvas marks these LATE: ${late.join(', ')}. ${noTime}. Give their times with --times.`,
    unmarked.length > 0 && `${noTime}, for: ${unmarked.join(', ')}. Give the times with --times.`,
    onTime.length > 0 && `${noTime}, for ${count(onTime.length, 'student')} whom Canvas does not mark late.`,
  ].filter((note) => note !== false);
}

/** Canvas names a group's file after the group, and gives the id of only one member. */
function notesOnGroups(senders: readonly Member[], lists: readonly Directory[]): string[] {
  return senders.flatMap(({ student, lmsId }) => {
    const people = lists.flatMap((list) => list.withId(lmsId));
    const [named] = people.filter(({ name }) => name !== '');
    if (
      !named ||
      people.some(({ name, group }) => group !== '' || canBeNameOf(student.replace(` (${lmsId})`, ''), name))
    )
      return [];
    return `${student} may be a group, and counts only for ${named.name}. To grade its other members, give --roster a group column.`;
  });
}
