// When each hand-in came: by `--times`, or else by the download, the LMS's sheet or the last commit.
import type { Course } from '../../course/course.ts';
import { readHandInTime } from '../../course/course-time.ts';
import { UsageError } from '../../model/errors.ts';
import { lastCommitTime } from '../download/commit-time.ts';
import type { Gradebook } from '../lms/gradebook.ts';
import { teamsOf } from '../people/groups.ts';
import { failAt, findColumn, type Sheet } from '../sheet.ts';
import type { HandIn, Member } from '../student.ts';
import { type Dated, readDates } from './dates.ts';

const TIME_HEADERS = ['time', 'submitted', 'submitted at', 'submission time', 'handed in', 'timestamp', 'date'];

/** A student with several rows handed in several times, and a download holds the last. */
export function readTimes(
  sheet: Sheet,
  members: readonly Member[],
  course: Course,
  assignment: string | undefined,
): Dated {
  const column = findColumn(sheet, TIME_HEADERS);
  if (column === undefined)
    throw new UsageError(`${sheet.file} needs the header student,time, but has ${sheet.header.join(',')}.`);
  return readDates(sheet, { column, read: readHandInTime, members, course, assignment });
}

export function handInTimes(
  members: readonly Member[],
  given: ReadonlyMap<Member, number>,
  gradebook: Gradebook | undefined,
  timeZone: string | undefined,
): Map<HandIn, number | undefined> {
  const inSheet = ({ seat }: Member): number | undefined => {
    const text = seat && gradebook?.handedIn?.(seat);
    if (!gradebook || !seat || !text) return undefined;
    const fail = failAt(gradebook.sheet, seat.row);
    return readHandInTime(text, timeZone, (message) => fail(`${message} Or give the times with --times.`));
  };
  const teamOf = teamsOf(members);
  const times = new Map<HandIn, number | undefined>();
  for (const member of members) {
    for (const handIn of member.handIns.filter((own) => !times.has(own))) {
      const senders = members.filter(({ handIns }) => handIns.includes(handIn));
      // The row of a team-mate who sent nothing can only mean this hand-in.
      const idle = teamOf(member).filter(({ handIns }) => handIns.length === 0);
      const listed = latest(senders.map((sender) => given.get(sender))) ?? latest(idle.map((mate) => given.get(mate)));
      times.set(handIn, listed ?? handIn.time ?? latest(senders.map(inSheet)) ?? committed(handIn));
    }
  }
  return times;
}

function latest(times: readonly (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.max(...known) : undefined;
}

function committed({ clone, work }: HandIn): number | undefined {
  const answers = [...work.values()].flatMap((one) => ('submission' in one ? (one.onDisk ?? []) : []));
  return clone === undefined ? undefined : lastCommitTime(clone, answers);
}
