import { deductionLine, pointsOf } from '../outcomes.ts';
import { textReport } from '../text/report.ts';
import { page } from './page.ts';
import type { StudentData } from './page-data.ts';

export function studentPage(report: StudentData['report']): string {
  const { score, final = score, maxScore, deductions = [], exercises } = report;
  const title = `Your grade: ${pointsOf({ score: final, maxScore })}`;
  // An LMS's preview runs no script, and must still explain the grade.
  const plain = [
    ...(deductions.length > 0
      ? [[title, `The exercises earned ${score}.`, ...deductions.map(deductionLine), ''].join('\n')]
      : []),
    textReport(report),
    ...exercises.flatMap(({ id, source }) => (source ? `Your answer to ${id}:\n\n${source}\n` : [])),
  ];
  return page(title, { page: 'student', report }, plain.join('\n'));
}
