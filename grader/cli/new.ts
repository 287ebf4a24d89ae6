import { basename, dirname, join, resolve } from 'node:path';
import { scaffoldExercise } from '../authoring/scaffold.ts';
import { courseExercises, findYaml } from '../course/load.ts';
import { indent, toText } from '../report/text/layout.ts';
import { EXIT } from './exit-status.ts';
import { print } from './output.ts';

export function newCommand(name: string): number {
  const id = name.replace(/^exercises[\\/]|[\\/]$/g, '');
  const course = enclosingCourse();
  const written = scaffoldExercise(course, id);
  const next = `It is sound as it stands. Make it yours, and prove it again with: grade check ${join(course, 'exercises', id)}`;
  const file = findYaml(course, 'course');
  const place = file ? [`To give it its place in the term, add it to an assignment in ${file}.`] : [];
  print(toText(['Wrote:', ...indent(written, 2), '', next, ...place]));
  return EXIT.passed;
}

/** The folder that holds `exercises`. Outside any course, a new one starts in the working directory. */
function enclosingCourse(): string {
  const [exercise] = courseExercises();
  return exercise && basename(dirname(resolve(exercise))) === 'exercises' ? join(exercise, '..', '..') : '.';
}
