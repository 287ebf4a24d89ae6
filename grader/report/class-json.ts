import type { ClassReport } from '../grading/report.ts';
import { inertJson } from './printable.ts';

/** A line for each student. Indented, the timelines of a large class would take several times the memory. */
export function classJson({ version, students, unplaced, notes }: ClassReport): string {
  const list = (items: readonly unknown[]): string =>
    `[\n${items.map((item) => inertJson(JSON.stringify(item))).join(',\n')}\n]`;
  const lists = Object.entries({ students, unplaced, notes }).flatMap(([key, items]) =>
    items ? `"${key}":${list(items)}` : [],
  );
  return `{"version":${version},${lists.join()}}\n`;
}
