import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError, isFile, isFolder, namesIn } from '../course/files.ts';
import { STARTER_RECORD } from '../course/starters.ts';
import { UsageError } from '../model/errors.ts';
import { type Files, filesAt, merge } from './release/files.ts';
import { templateFor } from './template.ts';

/** Adds an exercise and its rubric to the course in a folder. Returns the paths that it wrote. */
export function scaffoldExercise(course: string, id: string): string[] {
  if (!/^[a-z0-9][\w-]{0,63}$/i.test(id)) {
    throw new UsageError(`\`${id}\` cannot be an id. Use up to 64 letters, digits, - and _, as in 15-session-windows.`);
  }
  refuseExisting([join(course, 'exercises', id), join(course, 'rubrics', id)], 'Choose another id.');
  return writeAll(course, templateFor(id));
}

const COURSE_README = `# A course on streaming SQL

| path | holds |
| --- | --- |
| \`course.yaml\` | The assignments, in the order of study, and their deadlines |
| \`exercises/\` | What students get: each exercise's README, spec and starter |
| \`rubrics/\` | What they must not see: points, hints, hidden scenarios, solutions, and right and wrong answers |
| \`schemas/\` | What an editor needs to complete a spec or a rubric |

\`\`\`sh
grade check                 # proves every exercise sound
grade new 30-my-exercise    # adds one
grade release ../students   # writes the students' repository
grade class submissions/    # grades a class
\`\`\`
`;

/** Starts a course from the one in our package's folder. Returns the paths that it wrote. */
export function startCourse(target: string, ours: string): string[] {
  if (!isFolder(join(ours, 'rubrics'))) {
    throw new UsageError(
      "This copy of the grader was released to students, and has no rubrics. Use the full package's.",
    );
  }
  if (isFile(target)) throw new UsageError(`${target} is a file. Name a folder for the course.`);
  const files = merge(
    ['course.yaml', 'exercises', 'rubrics', 'schemas'].map((path) => filesAt(join(ours, path), path)),
  );
  for (const id of namesIn(join(ours, 'exercises'))) {
    const record = `exercises/${id}/${STARTER_RECORD}`;
    Object.assign(files, filesAt(join(ours, record), record));
  }
  if (!existsSync(join(target, 'README.md'))) files['README.md'] = COURSE_README;
  refuseExisting(
    Object.keys(files).map((path) => join(target, path)),
    'Name a new or an empty folder.',
  );
  return writeAll(target, files);
}

function refuseExisting(paths: readonly string[], fix: string): void {
  const existing = paths.find(existsSync);
  if (existing) throw new UsageError(`${existing} exists already, so nothing was written. ${fix}`);
}

function writeAll(folder: string, files: Files): string[] {
  return Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { flag: 'wx' });
    } catch (error) {
      throw fileError('write', path, error);
    }
    return path;
  });
}
