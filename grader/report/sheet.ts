// The words that go into an LMS's sheet, and those about it.
import { count } from '../checks/show.ts';
import type { Changes } from '../gradebook/lms/draft.ts';
import type { StudentReport } from '../grading/report.ts';
import { indexBy } from '../model/arrays.ts';
import { escapeMarkup } from './html/markup.ts';
import { deductionLine, verdictLine } from './outcomes.ts';
import { oneLine } from './printable.ts';

/** Moodle shows a comment as HTML. */
export function sheetComment({ exercises, deductions = [] }: StudentReport): string {
  return oneLine(escapeMarkup([...exercises.map(verdictLine), ...deductions.map(deductionLine)].join('. ')));
}

export function sheetSummary({ filled, changed, left, lowered, empty, added }: Changes): string {
  const emptyByColumn = [...indexBy(empty, ({ title }) => [title])];
  const lines = [
    `The sheet fills ${count(filled, 'cell')}, changes ${changed} and leaves ${left}.`,
    ...added.map((title) => `It adds the column ${title}, from which Canvas makes a new assignment.`),
    ...(lowered.length > 0 ? [`It lowers ${count(lowered.length, 'grade')}:`] : []),
    ...lowered.map(({ student, title, from, to }) => `  ${student}, ${title}: from ${from} to ${to}`),
    ...emptyByColumn.map(
      ([title, cells]) => `${title} stays empty for: ${cells.map(({ student }) => student).join('; ')}`,
    ),
  ];
  return `\n${lines.map(oneLine).join('\n')}\n`;
}
