// A page for each student, and the zip of them that Canvas or Moodle takes back.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import type { StudentReport } from '../grading/report.ts';
import { moodleFeedbackPath } from './download/moodle-names.ts';
import { type HandIn, hasAnswers, type Student } from './student.ts';

export interface Graded {
  readonly student: Student;
  readonly report: StudentReport;
  /** What the checks gave, with nothing that holds for this student alone. */
  readonly plain: StudentReport;
}

export interface Feedback {
  /** By file name. */
  readonly pages: ReadonlyMap<string, StudentReport>;
  /** By path in the zip. Empty unless the download is from Canvas or Moodle. */
  readonly forLms: ReadonlyMap<string, StudentReport>;
  /** Those with work of their own or their group's, whom the zip does not reach. */
  readonly unreached: readonly string[];
  readonly isMoodle: boolean;
}

export function sortFeedback(graded: readonly Graded[]): Feedback {
  const holders = new Map<HandIn, Graded[]>();
  for (const one of graded) {
    for (const handIn of one.student.handIns) holders.set(handIn, [...(holders.get(handIn) ?? []), one]);
  }
  const forLms = new Map<string, StudentReport>();
  const unreached: string[] = [];
  const isMoodle = [...holders.keys()].some(({ feedback }) => feedback?.includes('/'));
  for (const { student, report } of graded.filter((one) => hasAnswers(one.student))) {
    const own = student.handIns.filter(({ feedback }) => feedback);
    for (const handIn of own) forLms.set(handIn.feedback ?? '', pageFor(holders.get(handIn) ?? []));
    if (own.length > 0) continue;
    // Moodle takes a file for a team-mate who sent nothing. Canvas needs a file of theirs to answer.
    if (isMoodle && student.seat)
      forLms.set(moodleFeedbackPath(`${safeName(student.student)}_${student.seat.id}`), report);
    else unreached.push(student.student);
  }
  const pages = new Map<string, StudentReport>();
  const taken = new Set<string>();
  for (const { report } of graded) {
    // Some file systems take `Ann` for `ann`.
    let name = safeName(report.student, '_');
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${safeName(report.student, '_')} (${copy})`;
    taken.add(name.toLowerCase());
    pages.set(`${name}.html`, report);
  }
  return { pages, forLms, unreached: forLms.size > 0 ? unreached : [], isMoodle };
}

export function zipFeedback(forLms: Feedback['forLms'], render: (report: StudentReport) => string): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, report] of forLms) {
    // Only one page is in memory at a time.
    zip.addReadStreamLazy(path, (done) => done(null, Readable.from([Buffer.from(render(report))])));
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** The LMS shows one file to a whole group, so it must not hold one member's override or extension. */
function pageFor(holders: readonly Graded[]): StudentReport {
  const [{ report, plain, student }] = holders as [Graded];
  if (holders.length === 1) return report;
  const outcome = ({ report: { exercises, deductions } }: Graded): string =>
    JSON.stringify([exercises.map(({ score, notes, excused }) => [score, notes, excused]), deductions]);
  const {
    name: _name,
    lmsId: _id,
    participantId: _participant,
    ...shared
  } = new Set(holders.map(outcome)).size === 1 ? report : plain;
  return { ...shared, student: student.group ?? '' };
}

/** A name in a download is a student's text, and must not lead out of the folder. Moodle cuts names at underscores. */
function safeName(name: string, underscore: string = ' '): string {
  const safe = name.replaceAll('_', underscore).replace(/[\p{Cc}/\\:*?"<>|]|^[.~]/gu, '-');
  return [...safe].slice(0, 60).join('');
}
