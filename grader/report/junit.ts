import type { ClassReport, ExerciseReport, Report } from '../grading/report.ts';
import { escapeMarkup } from './html/markup.ts';
import { oneLine } from './printable.ts';
import { type TestCase, testCases } from './test-cases.ts';

const ELEMENTS = { failed: 'failure', error: 'error', ungraded: 'skipped' } as const;

/** A class's file would be too large for a CI server with every explanation in full. */
const CLASS_DETAIL_LENGTH = 2000;

interface Suite {
  readonly name: string;
  readonly exercise: ExerciseReport;
  readonly tests: readonly TestCase[];
}

/** A suite for each exercise, and a test for each check. */
export function junitReport({ exercises }: Report): string {
  return document(
    exercises.map((exercise) => ({ name: exercise.id, exercise, tests: testCases({ exercises: [exercise] }) })),
  );
}

export function junitClassReport({ students }: ClassReport): string {
  return document(
    students.flatMap(({ student, exercises }) =>
      exercises.map((exercise) => ({
        name: `${student}.${exercise.id}`,
        exercise,
        tests: testCases({ exercises: [exercise] }, CLASS_DETAIL_LENGTH),
      })),
    ),
  );
}

function document(suites: readonly Suite[]): string {
  const { tests, failures, errors } = counts(suites.flatMap((suite) => suite.tests));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'rowkind', tests, failures, errors })}>`,
    ...suites.flatMap(suiteLines),
    '</testsuites>\n',
  ].join('\n');
}

function suiteLines({ name, exercise: { status, score, maxScore }, tests }: Suite): string[] {
  const properties = Object.entries({ status, ...(score === null ? { pending: maxScore } : { score }), maxScore });
  return [
    `  <testsuite${attributes({ name, ...counts(tests) })}>`,
    '    <properties>',
    ...properties.map(([key, value]) => `      <property${attributes({ name: key, value })}/>`),
    '    </properties>',
    ...tests.map(
      (test) => `    <testcase${attributes({ classname: name, name: test.check })}>${outcome(test)}</testcase>`,
    ),
    '  </testsuite>',
  ];
}

function outcome({ status, summary, detail }: TestCase): string {
  if (status === 'passed') return detail && `<system-out>${escapeMarkup(detail)}</system-out>`;
  return `<${ELEMENTS[status]}${attributes({ message: summary })}>${escapeMarkup(detail)}</${ELEMENTS[status]}>`;
}

function counts(tests: readonly TestCase[]): Record<'tests' | 'failures' | 'errors' | 'skipped', number> {
  const count = (status: TestCase['status']): number => tests.filter((test) => test.status === status).length;
  return { tests: tests.length, failures: count('failed'), errors: count('error'), skipped: count('ungraded') };
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(oneLine(String(value)))}"`)
    .join('');
}
