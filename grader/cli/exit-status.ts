import type { ExerciseStatus } from '../grading/report.ts';
import { messageOf, UsageError } from '../model/errors.ts';
import { inert } from '../report/printable.ts';

export const EXIT = { passed: 0, failed: 1, usage: 2, ungraded: 3 } as const;

export function exitStatus(statuses: readonly ExerciseStatus[]): number {
  if (statuses.includes('ungraded')) return EXIT.ungraded;
  return statuses.every((status) => status === 'passed') ? EXIT.passed : EXIT.failed;
}

/** Says what stopped a command, and gives its exit status. A fault of our own leaves the work ungraded. */
export function reportFault(error: unknown): number {
  const message = messageOf(error);
  const usage = error instanceof UsageError;
  process.stderr.write(`${inert(usage ? message : `The grader failed, which is no fault of yours: ${message}`)}\n`);
  return usage ? EXIT.usage : EXIT.ungraded;
}
