import { cellNumber, cellText, findColumn, type Sheet } from '../gradebook/sheet.ts';
import type { ClassReport, StudentReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { csvText } from './csv.ts';
import { listed, matchRows, requireAllGraded, scaled } from './gradebook.ts';
import { escapeMarkup } from './html/markup.ts';
import { verdictLine } from './outcomes.ts';

/** `Participant 123`, in any language. */
const PARTICIPANT = /^[^\d@]+(\d+)$/;

/** Starts our comments, so that a later run replaces them and never the instructor's. */
const OUR_COMMENT = 'Autograder: ';

/**
 * Fills in an assignment's grading worksheet. Its headers are in the instructor's language, so the columns are found
 * by what they hold. `gradeHeader` names the grade's column where that leaves doubt.
 */
export function moodleWorksheet(report: ClassReport, sheet: Sheet, gradeHeader?: string): string {
  requireAllGraded(report);
  const idColumn = columnsWhere(sheet, (cell) => PARTICIPANT.test(cell))[0];
  if (idColumn === undefined) {
    throw new UsageError(
      `${sheet.file} is not a Moodle grading worksheet: no column holds identifiers such as "Participant 123". ` +
        'In the assignment, enable the offline grading worksheet and download it.',
    );
  }
  const gradeColumn = findGradeColumn(sheet, gradeHeader);
  const maxColumn = findColumn(sheet, ['Maximum grade']) ?? gradeColumn + 1;
  const commentColumn = findColumn(sheet, ['Feedback comments']);
  const students = matchRows(report, sheet, {
    rows: sheet.rows,
    idOf: (row) => PARTICIPANT.exec(cellText(row, idColumn))?.[1] ?? '',
    columns: [...sheet.header.keys()].slice(0, gradeColumn),
  });
  const rows = sheet.rows.map((row) => {
    const student = students.get(row);
    if (!student) return row.cells;
    const possible = cellNumber(cellText(row, maxColumn));
    if (!possible) {
      throw new UsageError(
        `${sheet.file}:${row.line}: there is no maximum grade beside the grade. Set the assignment's grade type to points.`,
      );
    }
    const cells = row.cells.with(gradeColumn, scaled(student.score, student.maxScore, possible));
    const comment = cellText(row, commentColumn);
    const ours = comment === '' || comment.startsWith(OUR_COMMENT);
    return commentColumn !== undefined && ours ? cells.with(commentColumn, feedback(student)) : cells;
  });
  return csvText([sheet.header, ...rows]);
}

/** The grade is a number or blank, and on its right is the maximum: the same number for everybody. */
function findGradeColumn(sheet: Sheet, header: string | undefined): number {
  const named = findColumn(sheet, [header ?? 'Grade']);
  if (named !== undefined) return named;
  const sameNumber = columnsWhere(sheet, (cell, first) => cell === first && Boolean(cellNumber(cell)));
  const fitting = columnsWhere(sheet, (cell) => cell === '' || cellNumber(cell) !== undefined);
  const [column, rival] = fitting.filter((grade) => sameNumber.includes(grade + 1) && !sameNumber.includes(grade + 2));
  if (header === undefined && column !== undefined && rival === undefined) return column;
  throw new UsageError(
    `Name the column of ${sheet.file} that takes the grade, with --column:\n${listed(sheet.header)}`,
  );
}

function columnsWhere({ header, rows }: Sheet, test: (cell: string, first: string) => boolean): number[] {
  const [first] = rows;
  return [...header.keys()].filter(
    (column) => first && rows.every((row) => test(cellText(row, column), cellText(first, column))),
  );
}

/** Moodle shows a comment as HTML. */
function feedback({ exercises }: StudentReport): string {
  return OUR_COMMENT + escapeMarkup(exercises.map(verdictLine).join('. '));
}
