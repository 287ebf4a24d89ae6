import { basename } from 'node:path';
import type { Assignment, Course } from '../course/course.ts';
import { exerciseIdOf } from '../course/load.ts';
import { assignmentNamed, inStudyOrder, loadCourse } from '../course/load-course.ts';
import { exerciseNamed } from '../gradebook/names.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';

export interface ScopeFlags {
  readonly assignment?: string | undefined;
  readonly only?: readonly string[] | undefined;
}

/** The part of a course that a command works on. */
export interface Scope {
  readonly course: Course;
  readonly assignment?: Assignment;
  /** In the order of study. */
  readonly folders: string[];
}

export function findScope(folders: readonly string[], { assignment: name, only = [] }: ScopeFlags): Scope {
  const course = loadCourse(folders);
  if (name === undefined) return { course, folders: inStudyOrder(selectExercises(folders, only), course) };
  const assignment = assignmentNamed(course, name);
  const ids = folders.map(exerciseIdOf);
  // A part of an assignment would go into the gradebook as the whole.
  if (only.length > 0 || assignment.exercises.some((id) => !ids.includes(id))) {
    throw new UsageError(`The assignment ${name} has its own exercises. Name either it or the exercises, not both.`);
  }
  return { course, assignment, folders: inStudyOrder(selectExercises(folders, assignment.exercises), course) };
}

/** Those of a course's folders that `only` names by id, number or path. With no names, all of them. */
function selectExercises(folders: readonly string[], only: readonly string[]): string[] {
  const ids = folders.map(exerciseIdOf);
  const names = only.flatMap((list) => list.split(',')).filter(Boolean);
  const wanted = names.map((path) => {
    const name = basename(path);
    const id = exerciseNamed(name, ids);
    if (id === undefined) throw new UsageError(`There is no exercise ${name}. ${suggest(name, ids)}`);
    return id;
  });
  return folders.filter((folder) => wanted.length === 0 || wanted.includes(exerciseIdOf(folder)));
}
