import type { Report } from '../grading/report.ts';
import { MAX_ANNOTATION_LENGTH, MAX_ANNOTATIONS } from './limits.ts';
import { type TestCase, testCases } from './test-cases.ts';

/**
 * GitHub's workflow commands that mark each failure on the student's line.
 * `paths` gives each exercise's submission, from the root of the repository.
 */
export function annotations(report: Report, paths: ReadonlyMap<string, string>): string[] {
  const tests = testCases(report, MAX_ANNOTATION_LENGTH)
    // An error stops every check for the same reason.
    .filter(({ status, exercise, check }) => status !== 'passed' && (!exercise.error || check === 'changelog'));
  const firsts = new Set(report.exercises.map((exercise) => tests.find((test) => test.exercise === exercise)));
  // Only a few are shown, so every exercise gets one before any gets a second.
  const ordered = tests.toSorted((a, b) => Number(firsts.has(b)) - Number(firsts.has(a)));
  return (['error', 'warning', 'notice'] as const).flatMap((level) =>
    ordered
      .filter((test) => levelOf(test) === level)
      .slice(0, MAX_ANNOTATIONS)
      .map((test) => command(level, test, paths.get(test.exercise.id))),
  );
}

function levelOf({ exercise }: TestCase): 'error' | 'warning' | 'notice' {
  return exercise.status === 'ungraded' ? 'warning' : exercise.status === 'missing' ? 'notice' : 'error';
}

function command(level: string, { exercise, name, line, detail }: TestCase, file: string | undefined): string {
  const column = exercise.error?.column;
  const properties = {
    ...(file !== undefined && { file, line: line ?? 1, ...(column !== undefined && { col: column }) }),
    title: exercise.error ? `${exercise.id}: ${exercise.status}` : name,
  };
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${encode(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${pairs.join(',')}::${encode(detail, /[%\r\n]/g)}`;
}

function encode(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
