import type { ClassReport } from '../grading/report.ts';
import { inertJson } from './printable.ts';

/** A line for each student. Indented, the timelines of a large class would take several times the memory. */
export function classJson({ version, students, unplaced }: ClassReport): string {
  const list = (items: readonly object[]): string =>
    `[\n${items.map((item) => inertJson(JSON.stringify(item))).join(',\n')}\n]`;
  return `{"version":${version},"students":${list(students)}${unplaced ? `,"unplaced":${list(unplaced)}` : ''}}\n`;
}
