// Turns a class's report into the text that `--format` asks for.
import type { Assignment } from '../course/course.ts';
import type { Gradebook, Seat } from '../gradebook/lms/gradebook.ts';
import { requireSeats } from '../gradebook/lms/seats.ts';
import type { Class } from '../gradebook/read-class.ts';
import { hasAnswers } from '../gradebook/student.ts';
import type { ClassReport, StudentReport } from '../grading/report.ts';
import { at } from '../model/arrays.ts';
import { UsageError } from '../model/errors.ts';
import type { Format } from '../report/formats.ts';
import { sheetComment, sheetSummary } from '../report/sheet.ts';
import { requireAllGraded } from '../report/ungraded.ts';
import { formatContext } from './output.ts';

interface Destination {
  readonly format: string;
  readonly output?: string | undefined;
  readonly gradebook: Gradebook | undefined;
  readonly column?: string | undefined;
  readonly assignment: Assignment | undefined;
}

/** `say` is told what a sheet changes. */
type Render = (report: ClassReport, say: (text: string) => void) => string;

/** Throws now for whatever would stop the export after minutes of grading. */
export function planExport({ students, blanks }: Class, format: Format, destination: Destination): Render {
  const { gradebook, column, assignment } = destination;
  const graded = students.filter((student) => hasAnswers(student) || student.overrides.size > 0);
  if (!format.sheet || !gradebook) {
    const unknown = graded.find((student) => student.unknown)?.unknown;
    if (destination.format === 'lti' && unknown) throw new UsageError(unknown);
    return (report) => format.class?.(report, formatContext(destination.output)) ?? '';
  }

  const subject = { exercises: blanks, column, assignment, comment: sheetComment };
  requireSeats(graded, gradebook);
  gradebook.fill(new Map(), subject);
  return (report, say) => {
    requireAllGraded(report);
    const grades = students.flatMap((student, index): [Seat, StudentReport][] =>
      student.seat && graded.includes(student) ? [[student.seat, at(report.students, index)]] : [],
    );
    const draft = gradebook.fill(new Map(grades), subject);
    say(sheetSummary(draft.changes));
    return draft.text();
  };
}
