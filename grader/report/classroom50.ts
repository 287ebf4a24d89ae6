import type { Report } from '../grading/report.ts';
import { jsonDocument } from './printable.ts';
import { testCases } from './test-cases.ts';

type Environment = Readonly<Record<string, string | undefined>>;

/** Classroom 50's `result.json`. Its runner says through the environment whose work it is; elsewhere that is `local`. */
export function classroom50Report(report: Report, env: Environment, now: Date): string {
  const commit = env.COMMIT_URL || 'local';
  return jsonDocument({
    schema: 'classroom50/result/v1',
    classroom: env.CLASSROOM || 'local',
    assignment: env.ASSIGNMENT || 'local',
    assignment_type: env.ASSIGNMENT_TYPE || 'individual',
    owner: env.OWNER || 'local',
    submission: env.SUBMISSION_TAG || 'submit/local',
    commit,
    release: env.RELEASE_URL || 'local',
    review: env.REVIEW_URL || commit,
    datetime: now.toISOString().replace(/\.\d+Z$/, 'Z'),
    score: report.score,
    'max-score': report.maxScore,
    tests: testCases(report).map(({ name, status, score, maxScore, detail }) => ({
      'test-name': status === 'ungraded' ? `${name} (pending: ask your instructor to grade it)` : name,
      passed: status === 'passed',
      score,
      'max-score': maxScore,
      output: detail,
    })),
  });
}
