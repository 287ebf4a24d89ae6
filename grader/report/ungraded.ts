import { listed } from '../gradebook/listed.ts';
import type { ClassReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { ungradedWork } from './outcomes.ts';

/** A gradebook would record an ungraded exercise as a zero. */
export class StillUngraded extends UsageError {}

export function requireAllGraded({ students }: ClassReport): void {
  const open = ungradedWork(students);
  if (open.length === 0) return;
  throw new StillUngraded(
    `No gradebook was written, because these are ungraded:\n${listed(open)}\n` +
      'Grade each yourself, and give its score in a CSV file with the header student,exercise,score. Pass that with --overrides.',
  );
}
