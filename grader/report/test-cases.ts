import type { CheckName } from '../course/exercise.ts';
import type { CheckReport, ExerciseReport, Report } from '../grading/report.ts';
import { MAX_DETAIL_LENGTH } from './limits.ts';
import { checksOf, isUngraded, notesOf, withheldNote } from './outcomes.ts';
import { clip, inert, oneLine } from './printable.ts';
import { errorText, findingText } from './text/finding.ts';

/** One check of one exercise, for the platforms that think in tests. Its texts are inert. */
export interface TestCase {
  readonly exercise: ExerciseReport;
  /** `score` holds the points of an exercise that the instructor scored. */
  readonly check: CheckName | 'score';
  readonly name: string;
  /** An `error` is a submission that is invalid or missing. An `ungraded` test has earned nothing yet. */
  readonly status: 'passed' | 'failed' | 'error' | 'ungraded';
  readonly score: number;
  readonly maxScore: number;
  /** The reason for a failure, in one line. */
  readonly summary: string;
  readonly detail: string;
  readonly line: number | undefined;
}

const MAX_SUMMARY_LENGTH = 500;

/** Their points add up to the report's. */
export function testCases(
  { exercises }: Pick<Report, 'exercises'>,
  detailLength: number = MAX_DETAIL_LENGTH,
): TestCase[] {
  return exercises.flatMap((exercise) => {
    const tests = checksOf(exercise).map(([name, check]) => checkCase(exercise, name, check, detailLength));
    if (!exercise.overridden) return tests;
    const { id, score, maxScore } = exercise;
    const detail = notesOf(exercise).map(inert).join('\n');
    const status = score === maxScore ? 'passed' : 'failed';
    const points = { score: score ?? 0, maxScore };
    return [
      ...(exercise.checks.changelog?.status === 'skipped' ? [] : tests).map((test) => ({
        ...test,
        score: 0,
        maxScore: 0,
      })),
      {
        exercise,
        check: 'score',
        name: oneLine(`${id}: score`),
        status,
        ...points,
        summary: detail,
        detail,
        line: undefined,
      },
    ];
  });
}

export function shortened(tests: readonly TestCase[], length: number): TestCase[] {
  return tests.map((test) => ({ ...test, summary: clip(test.summary, length), detail: clip(test.detail, length) }));
}

/** What went wrong in one check, with the input that shows it. */
export function checkText({ needs, findings }: CheckReport): string {
  return [...(needs ? [withheldNote(needs)] : []), ...findings.map(findingText)].join('\n\n');
}

function checkCase(exercise: ExerciseReport, name: CheckName, check: CheckReport, detailLength: number): TestCase {
  const { id, error, submission } = exercise;
  const ungraded = isUngraded(exercise);
  const status = ungraded ? 'ungraded' : error ? 'error' : check.status === 'passed' ? 'passed' : 'failed';
  const explanation = error ? errorText(error, submission?.file) : checkText(check);
  const notes = name === 'changelog' || ungraded ? notesOf(exercise) : [];
  const detail = clip(
    inert((ungraded ? [...notes, explanation] : [explanation, ...notes]).join('\n\n').trim()),
    detailLength,
  );
  const reason = ungraded ? notes[0] : (error ?? check.findings[0])?.message;
  return {
    exercise,
    check: name,
    name: oneLine(`${id}: ${name}`),
    status,
    score: ungraded ? 0 : check.score,
    maxScore: check.maxScore,
    summary: clip(oneLine(reason ?? ''), MAX_SUMMARY_LENGTH),
    detail,
    line: (error ?? check.findings.find(({ line }) => line !== undefined))?.line,
  };
}
