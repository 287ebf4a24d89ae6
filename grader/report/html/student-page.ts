import { pointsOf } from '../outcomes.ts';
import { textReport } from '../text/report.ts';
import { page } from './page.ts';
import type { StudentData } from './page-data.ts';

export function studentPage(report: StudentData['report']): string {
  return page(`Your grade: ${pointsOf(report)}`, { page: 'student', report }, textReport(report));
}
