import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../model/errors.ts';
import type { Assignment, Course } from './course.ts';
import { readUpTo } from './files.ts';
import { MAX_JSON_BYTES } from './limits.ts';
import { exerciseIdOf, exercisesIn, findYaml } from './load.ts';
import { readCourse } from './read-course.ts';

/** The course of these exercises' folders. Its `course.yaml` stands beside the folder that holds them. */
export function loadCourse(folders: readonly string[]): Course {
  const [first, ...others] = folders;
  if (first === undefined || others.some((other) => dirname(resolve(other)) !== dirname(resolve(first)))) {
    return { assignments: [] };
  }
  const file = findYaml(join(first, '..', '..'), 'course');
  if (file === undefined) return { assignments: [] };
  return readCourse(readUpTo(file, MAX_JSON_BYTES), exercisesIn(join(first, '..')).map(exerciseIdOf), file);
}

export function assignmentNamed({ file, assignments }: Course, name: string): Assignment {
  const found = assignments.find((assignment) => assignment.name === name);
  if (found) return found;
  const known = assignments.map((assignment) => assignment.name).join(', ');
  const fix = known ? `Use one of: ${known}.` : `Add it to ${file ?? 'a course.yaml beside exercises/'}.`;
  throw new UsageError(`There is no assignment ${name}. ${fix}`);
}

/** Exercises that are in no assignment come last. */
export function inStudyOrder(folders: readonly string[], { assignments }: Course): string[] {
  const order = [...assignments.flatMap(({ exercises }) => exercises), ...folders.map(exerciseIdOf)];
  return folders.toSorted((a, b) => order.indexOf(exerciseIdOf(a)) - order.indexOf(exerciseIdOf(b)));
}
