import { listed } from '../gradebook/listed.ts';
import { totalMark } from '../gradebook/lms/gradebook.ts';
import type { ClassReport, Report, StudentReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { isUngraded, pendingLines, verdictLine } from './outcomes.ts';
import { inert, jsonDocument } from './printable.ts';
import { requireAllGraded } from './ungraded.ts';

const CANVAS_EXTENSION = 'https://canvas.instructure.com/lti/submission';

/** A score of LTI Assignment and Grade Services. Without `userId`, the tool that posts it must add one. */
export function ltiReport(report: Report, userId: string | undefined, now: Date): string {
  return jsonDocument(ltiScore({ ...report, ...(userId !== undefined && { lmsId: userId }) }, now));
}

/** A list of scores, each to be posted on its own. Whoever handed in nothing keeps the grade that they have. */
export function ltiClassReport(report: ClassReport, now: Date): string {
  requireAllGraded(report);
  const students = report.students.filter((student) => typeof totalMark(student) === 'object');
  // To the LMS, a participant's number in one Moodle assignment is some other user's id.
  const unknown = students
    .filter(({ lmsId, participantId }) => lmsId === undefined || lmsId === participantId)
    .map(({ student }) => student);
  if (unknown.length > 0) {
    throw new UsageError(
      `An LTI score needs the user's id in the LMS, which is not Moodle's participant number. Use --roster to give it for:\n${listed(unknown)}`,
    );
  }
  return jsonDocument(students.map((student) => ltiScore(student, now)));
}

function ltiScore(report: Report & Partial<StudentReport>, now: Date): object {
  const { exercises, score, final, maxScore, lmsId, handedIn, deductions = [] } = report;
  const waits = exercises.some(isUngraded);
  const comment = [...exercises.map(verdictLine), ...deductions.map(({ reason }) => reason), ...pendingLines(report)];
  return {
    userId: lmsId,
    // The time of the score, not of the hand-in: Canvas refuses one that is older than the last.
    timestamp: now.toISOString(),
    activityProgress: 'Completed',
    gradingProgress: waits ? 'PendingManual' : 'FullyGraded',
    ...(!waits && { scoreGiven: final ?? score, scoreMaximum: maxScore }),
    comment: inert(comment.join('\n')),
    ...(handedIn && { submission: { submittedAt: handedIn } }),
    // Otherwise Canvas records a new submission, late and at the cost of an attempt, and clears a grade that gets no score.
    [CANVAS_EXTENSION]: { new_submission: false, submitted_at: handedIn, ...(waits && { preserve_score: true }) },
  };
}
