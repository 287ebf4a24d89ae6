import type { ClassReport, Report } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { listed, requireAllGraded } from './gradebook.ts';
import { isUngraded, verdictLine } from './outcomes.ts';
import { inert, jsonDocument } from './printable.ts';

/** A score of LTI Assignment and Grade Services. Without `userId`, the tool that posts it must add one. */
export function ltiReport(report: Report, userId: string | undefined, now: Date): string {
  return jsonDocument(ltiScore(report, userId, now));
}

/** A list of scores, each to be posted on its own. */
export function ltiClassReport(report: ClassReport, now: Date): string {
  requireAllGraded(report);
  const unknown = report.students.filter(({ lmsId }) => lmsId === undefined).map(({ student }) => student);
  if (unknown.length > 0) {
    throw new UsageError(
      `An LTI score needs the user's id in the LMS. Use --roster to give it for:\n${listed(unknown)}`,
    );
  }
  return jsonDocument(report.students.map((student) => ltiScore(student, student.lmsId, now)));
}

function ltiScore({ exercises, score, maxScore }: Report, userId: string | undefined, now: Date): object {
  const pending = exercises.some(isUngraded);
  return {
    userId,
    timestamp: now.toISOString(),
    activityProgress: 'Completed',
    gradingProgress: pending ? 'PendingManual' : 'FullyGraded',
    ...(!pending && { scoreGiven: score, scoreMaximum: maxScore }),
    comment: inert(exercises.map(verdictLine).join('\n')),
  };
}
