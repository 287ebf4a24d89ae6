import type { Finding, Timeline } from '../../checks/finding.ts';
import {
  buildReport,
  type CheckReport,
  type ClassReport,
  type ExerciseReport,
  type Report,
  type StudentReport,
} from '../../grading/report.ts';

/** Text that some reader of a report would take for a formula, markup or a command. */
export const AWKWARD =
  '=1+1 <script>alert(1)</script> "q" & ]]> ```\n::error::boom ##[group]x \x1b[31m\r\x9b 张伟 مريم';

export const COUNTS: Timeline = {
  scenario: 'x, y, x',
  tables: { clicks: ['user', 'at'] },
  columns: [
    { name: 'user', type: 'STRING' },
    { name: 'n', type: 'BIGINT' },
  ],
  steps: [
    {
      event: 1,
      input: { table: 'clicks', kind: '+I', row: ['x', '2024-03-01 09:00:00.000'] },
      watermarks: { clicks: '2024-03-01 08:50:00.000' },
      changes: [{ kind: '+I', row: ['x', 1] }],
      batch: [['x', 1]],
    },
    {
      event: 2,
      input: { table: 'clicks', kind: '+I', row: ['y', '2024-03-01 09:00:00.000'] },
      watermarks: { clicks: '2024-03-01 08:50:00.000' },
      changes: [{ kind: '+I', row: ['y', 1] }],
      batch: [
        ['y', 1],
        ['x', 1],
      ],
    },
    {
      event: 3,
      input: { table: 'clicks', kind: '+I', row: ['x', '2024-03-01 09:30:00.000'] },
      watermarks: { clicks: '2024-03-01 09:20:00.000' },
      changes: [
        { kind: '-U', row: ['x', 1] },
        { kind: '+U', row: ['x', 3] },
      ],
      batch: [
        ['x', 2],
        ['y', 1],
      ],
    },
    {
      event: 'end',
      watermarks: {},
      changes: [],
      batch: [
        ['x', 2],
        ['y', 1],
      ],
    },
  ],
};

const WRONG_ROWS: Finding = {
  code: 'wrong-rows',
  message: 'One row differs from the batch answer.',
  scenario: COUNTS.scenario,
  event: 3,
  timeline: COUNTS,
  rows: { columns: ['user', 'n'], missing: [], extra: [], changed: [{ expected: ['x', 2], actual: ['x', 3] }] },
};

const DIAGNOSIS: Finding = { code: 'counts-twice', message: 'x is counted twice.', diagnosis: true, line: 2 };

function check(maxScore: number, findings: Finding[] = []): CheckReport {
  return {
    status: findings.length > 0 ? 'failed' : 'passed',
    score: findings.length > 0 ? 0 : maxScore,
    maxScore,
    findings,
  };
}

export function passed(id: string): ExerciseReport {
  return {
    id,
    title: 'Count the clicks',
    status: 'passed',
    score: 10,
    maxScore: 10,
    submission: { file: 'submission.sql', language: 'sql', sha256: '0'.repeat(64) },
    spec: { sha256: '0'.repeat(64) },
    checks: { changelog: check(4), convergence: check(6) },
  };
}

/** Right kinds, wrong values: 4 of 10. */
export function failed(id: string, findings = [DIAGNOSIS, WRONG_ROWS]): ExerciseReport {
  return {
    ...passed(id),
    status: 'failed',
    score: 4,
    checks: { changelog: check(4), convergence: check(6, findings) },
  };
}

export function stopped(
  id: string,
  status: 'invalid' | 'missing' | 'ungraded',
  message = `It is ${status}.`,
): ExerciseReport {
  const skipped = (maxScore: number): CheckReport => ({ status: 'skipped', score: 0, maxScore, findings: [] });
  const place = status === 'invalid' && { code: 'syntax', line: 3, column: 8, source: 'SELECT FROM' };
  const checks = { changelog: skipped(4), convergence: skipped(6) };
  return { ...passed(id), status, score: status === 'ungraded' ? null : 0, checks, error: { message, ...place } };
}

/** `AWKWARD` in every place that a student's text can reach. */
export function awkward(id: string): ExerciseReport {
  const row = [AWKWARD, 1];
  const timeline: Timeline = {
    ...COUNTS,
    columns: [
      { name: AWKWARD, type: 'STRING' },
      { name: 'n', type: 'INT' },
    ],
    steps: [{ event: 'end', watermarks: {}, changes: [{ kind: '+I', row }], logs: [AWKWARD], batch: [] }],
  };
  const rows = { columns: [AWKWARD, 'n'], missing: [], extra: [row], changed: [] };
  return {
    ...failed(id, [
      { ...DIAGNOSIS, message: AWKWARD },
      { ...WRONG_ROWS, event: 'end', timeline, rows },
    ]),
    submission: { file: AWKWARD, language: 'sql', sha256: '0'.repeat(64) },
    notes: [AWKWARD],
  };
}

export function report(...exercises: ExerciseReport[]): Report {
  return buildReport(exercises);
}

export function student(name: string, lmsId: string | undefined, ...exercises: ExerciseReport[]): StudentReport {
  return { student: name, ...(lmsId && { lmsId }), ...report(...exercises) };
}

export function classOf(...students: StudentReport[]): ClassReport {
  return { version: 1, students };
}
