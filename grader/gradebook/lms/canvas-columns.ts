// Decides which of a Canvas gradebook's assignments take which grades.
import { CHECK_NAMES } from '../../course/exercise.ts';
import type { ExerciseReport, StudentReport } from '../../grading/report.ts';
import { UsageError } from '../../model/errors.ts';
import { listed } from '../listed.ts';
import { exerciseMark, type Mark, type Subject, totalMark } from './gradebook.ts';

export interface Assignment {
  readonly header: string;
  /** The header without Canvas's id. */
  readonly title: string;
  readonly column: number;
  readonly isEmpty: boolean;
}

/** A grade to enter. With no assignment yet it gets a new column, from which Canvas makes one. */
export interface Target {
  readonly title: string;
  readonly assignment: Assignment | undefined;
  readonly maxScore: number;
  markOf(student: StudentReport): Mark | undefined;
}

type Finder = (...names: string[]) => Assignment | undefined;

export function targetsOf(subject: Subject, assignments: readonly Assignment[], file: string): Target[] {
  const { exercises, column, assignment: set } = subject;
  const named: Finder = (...names) => assignmentNamed(names, assignments, file);
  const maxScore = exercises.reduce((sum, exercise) => sum + exercise.maxScore, 0);
  const total = (title: string, assignment: Assignment | undefined): Target[] => [
    { title: assignment?.title ?? title, assignment, maxScore, markOf: totalMark },
  ];
  if (column !== undefined) return total(column, named(column));
  if (set) return total(set.title, named(set.title) ?? named(set.name));

  const targets = exercises.flatMap((exercise, index) => exerciseTargets(exercise, index, named));
  const [only, ...others] = assignments;
  if (!only || targets.some(({ assignment }) => assignment)) return targets;
  if (others.length === 0 && only.isEmpty) return total(only.title, only);
  throw new UsageError(
    `No assignment in ${file} is named after an exercise. Name the one that takes the total with --column ` +
      `(a new title makes a new assignment):\n${listed(assignments.map(({ title }) => title))}`,
  );
}

function assignmentNamed(
  names: readonly string[],
  assignments: readonly Assignment[],
  file: string,
): Assignment | undefined {
  // `Week 1.2` is `week-1-2`, but not `Week 12`.
  const words = (name: string): string | undefined =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{L}+|\p{N}+/gu)
      ?.join(' ');
  const wanted = names.map(words);
  const [found, rival] = assignments.filter(({ title, header }) =>
    [title, header].some((name) => wanted.includes(words(name))),
  );
  if (!rival) return found;
  throw new UsageError(
    `${file} has two assignments named ${names[0]}. Remove one column, or pass its whole header with --column.`,
  );
}

/** The checks stay apart where the sheet has an assignment for each, such as `03-temporal changelog`. */
function exerciseTargets(exercise: ExerciseReport, index: number, named: Finder): Target[] {
  const { id, title, maxScore } = exercise;
  const own = (student: StudentReport): ExerciseReport => student.exercises[index] ?? exercise;
  const apart = CHECK_NAMES.flatMap((name): Target[] => {
    const check = exercise.checks[name];
    const markOf = (student: StudentReport): Mark | undefined => {
      const report = own(student);
      const mark = exerciseMark(report);
      // The instructor's score is for the whole exercise, so each check takes its share.
      return typeof mark === 'object' && !report.overridden ? report.checks[name] : mark;
    };
    return check
      ? [{ title: `${id} ${name}`, assignment: named(`${id} ${name}`), maxScore: check.maxScore, markOf }]
      : [];
  });
  if (apart.some(({ assignment }) => assignment)) return apart;
  const assignment = named(id, title, `${id} ${title}`);
  return [{ title: id, assignment, maxScore, markOf: (student) => exerciseMark(own(student)) }];
}
