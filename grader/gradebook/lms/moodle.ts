// An assignment's grading worksheet. Its headers are in the instructor's language, so columns are also found by what
// they hold and where they stand.
import { UsageError } from '../../model/errors.ts';
import { listed } from '../listed.ts';
import { Directory } from '../people/directory.ts';
import { cellNumber, cellText, failAt, findColumn, type Sheet, type SheetRow } from '../sheet.ts';
import { Draft } from './draft.ts';
import { type Gradebook, type Seat, totalMark } from './gradebook.ts';
import { inDigits } from './moodle-time.ts';

/** `Participant 123`, in any language. */
const PARTICIPANT = /^[^\d@]+(\d+)$/;

const GROUP_HEADERS =
  'Group Gruppe Groupe Grupo Gruppo Groep Grupa Grup Grupp Ryhmä Skupina Группа Група グループ 小组'.split(' ');

/** Starts our comments, so that a later run replaces them and never the instructor's. */
const OUR_COMMENT = 'Autograder: ';

/** `gradeHeader` names the grade's column, where what the columns hold leaves doubt. */
export function moodleWorksheet(sheet: Sheet, gradeHeader?: string): Gradebook {
  const [idColumn] = columnsWhere(sheet, (cell) => PARTICIPANT.test(cell));
  if (idColumn === undefined) {
    throw new UsageError(
      `${sheet.file} is not a Moodle grading worksheet: no column holds identifiers such as "Participant 123". ` +
        'In the assignment, enable the offline grading worksheet and download it.',
    );
  }
  const gradeColumn = findGradeColumn(sheet, gradeHeader);
  const isEnglish = findColumn(sheet, ['Identifier']) !== undefined;
  const nameColumn =
    findColumn(sheet, ['Full name']) ?? (isEnglish || idColumn + 1 === gradeColumn ? undefined : idColumn + 1);
  const [groupColumn, commentColumn] = [findColumn(sheet, GROUP_HEADERS), findColumn(sheet, ['Feedback comments'])];
  const maxColumn = findColumn(sheet, ['Maximum grade']) ?? gradeColumn + 1;
  const timeColumn =
    findColumn(sheet, ['Last modified (submission)']) ?? (isEnglish ? undefined : findTimeColumn(sheet, maxColumn));
  const loginColumns = [...sheet.header.keys()]
    .slice(0, gradeColumn)
    .filter((at) => ![nameColumn, groupColumn].includes(at));
  const seats = sheet.rows.map(
    (row): Seat => ({
      row,
      line: row.line,
      id: PARTICIPANT.exec(cellText(row, idColumn))?.[1] ?? '',
      name: cellText(row, nameColumn),
      logins: loginColumns.map((column) => cellText(row, column)),
      group: cellText(row, groupColumn),
    }),
  );
  const maximumIn = (row: SheetRow): number => {
    const text = cellText(row, maxColumn);
    const fix =
      text === '' || /\p{L}/u.test(text)
        ? "Set the assignment's grade type to points."
        : 'Write it as a plain number, such as 1000.';
    // Moodle may show three decimals, and allows no maximum over 10,000.
    const maximum = cellNumber(text.replace(/^(1[1-9]|[2-9]\d|\d{3})[.,]000$/, '$1'));
    return maximum || failAt(sheet, row)(`"${text}" is no maximum grade. ${fix}`);
  };

  return {
    lms: 'moodle',
    sheet,
    seats: new Directory(seats),
    handedIn: ({ row }) => (/\d/.test(cellText(row, timeColumn)) ? inDigits(cellText(row, timeColumn)) : undefined),
    fill: (grades, { comment }) => {
      const draft = new Draft(sheet);
      for (const seat of seats) {
        const student = grades.get(seat);
        const total = student && totalMark(student);
        // Moodle has no grade for an excused student.
        const mark = total === 'excused' ? undefined : total;
        const maximum = mark || seat === seats[0] ? maximumIn(seat.row) : 0;
        draft.grade(seat, gradeColumn, sheet.header[gradeColumn] ?? '', mark, maximum);
        const earlier = cellText(seat.row, commentColumn).replace(/^<p\b[^>]*>/, '');
        if (student && mark && commentColumn !== undefined && (earlier === '' || earlier.startsWith(OUR_COMMENT))) {
          draft.write(seat.row, commentColumn, OUR_COMMENT + comment(student));
        }
      }
      return draft;
    },
  };
}

/** The grade is a number or blank, and on its right is the maximum: the same number for everybody. */
function findGradeColumn(sheet: Sheet, header: string | undefined): number {
  const named = findColumn(sheet, [header ?? 'Grade']);
  if (named !== undefined) return named;
  const isNumber = (cell: string): boolean => /^-?\d[\d.,]*$/.test(cell);
  const sameNumber = columnsWhere(sheet, (cell, first) => cell === first && isNumber(cell) && /[1-9]/.test(cell));
  const fitting = columnsWhere(sheet, (cell) => cell === '' || isNumber(cell));
  const [column, rival] = fitting.filter((grade) => sameNumber.includes(grade + 1) && !sameNumber.includes(grade + 2));
  if (header === undefined && column !== undefined && rival === undefined) return column;
  throw new UsageError(
    `Name the column of ${sheet.file} that takes the grade, with --column:\n${listed(sheet.header)}`,
  );
}

/** After the maximum, two headers differ only in their brackets: when the hand-in last changed, then the grade. */
function findTimeColumn({ header }: Sheet, maxColumn: number): number | undefined {
  const stems = header.map((name, column) => (column > maxColumn ? /^(.+)[(（]/.exec(name)?.[1] : undefined));
  const column = stems.findIndex((stem, at) => stem !== undefined && stems.includes(stem, at + 1));
  return column < 0 ? undefined : column;
}

function columnsWhere({ header, rows }: Sheet, test: (cell: string, first: string) => boolean): number[] {
  const [first] = rows;
  return [...header.keys()].filter(
    (column) => first && rows.every((row) => test(cellText(row, column), cellText(first, column))),
  );
}
