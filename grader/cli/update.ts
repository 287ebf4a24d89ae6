import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { holds } from '../authoring/release/files.ts';
import { takeRelease } from '../authoring/release/update.ts';
import { isFolder, namesIn } from '../course/files.ts';
import { GRADER_FOLDER, repositoryAround } from '../course/released.ts';
import { UsageError } from '../model/errors.ts';
import { oneLine } from '../report/printable.ts';
import { toText } from '../report/text/layout.ts';
import { EXIT } from './exit-status.ts';
import { print } from './output.ts';

export function updateCommand(source: string): number {
  const repository = repositoryAround('.');
  if (repository === undefined) throw new UsageError('Run this in your copy of the repository that you were handed.');
  if (isFolder(source) && holds(source, repository) && holds(repository, source)) {
    throw new UsageError(`${source} is your own copy. Name the repository that your instructor handed out.`);
  }
  const before = namesIn(join(repository, 'exercises'));
  const { kept, removed, changed } = takeRelease(repository, source);
  const added = namesIn(join(repository, 'exercises')).filter((id) => !before.includes(id));
  const lines = [
    ...added.map((id) => `New: exercises/${id}`),
    ...kept
      .filter(({ revised }) => revised)
      .map(({ path }) => `Kept your ${path}, though the course has changed its own.`),
    ...removed.map((path) => `Removed ${path}, which is no longer a part of the course.`),
    changed.length + removed.length > 0
      ? 'Updated, with your answers as they were. Commit the changes.'
      : 'Up to date.',
  ];
  print(toText(lines.map(oneLine)));

  if (changed.includes(`${GRADER_FOLDER}/package.json`) && isFolder(join(repository, 'node_modules'))) {
    // On Windows, only a shell can start npm.
    const { status } = spawnSync('npm install --no-audit --no-fund', {
      cwd: repository,
      shell: true,
      stdio: 'inherit',
    });
    if (status !== 0) throw new UsageError('The new grader could not be set up. Run `npm install`.');
  }
  return EXIT.passed;
}
