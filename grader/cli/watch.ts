import { basename, dirname, resolve } from 'node:path';
import { watch as watchFiles } from 'chokidar';
import { isFolder } from '../course/files.ts';
import { languageOf } from '../course/submission.ts';
import { EXIT, reportFault } from './exit-status.ts';

/** An editor's save can be several file operations. */
const QUIET_MILLISECONDS = 80;

/** Runs now and after every save in these files and folders, until the process is interrupted. */
export async function watch(
  paths: readonly string[],
  run: () => Promise<number>,
  { clear }: { clear: boolean },
): Promise<number> {
  const files = new Set(paths.filter((path) => !isFolder(path)).map((path) => resolve(path)));
  const matters = (path: string): boolean =>
    files.has(resolve(path)) || languageOf(path) !== undefined || /^(spec|rubric)\.(ya?ml|json)$/i.test(basename(path));
  const ignored = (path: string): boolean => ['node_modules', '.git'].includes(basename(path));
  // Folders are watched, not files: a save by renaming puts a new file in the old one's place.
  const watchers = [
    watchFiles(paths.filter(isFolder), { ignoreInitial: true, depth: 2, ignored }),
    watchFiles(
      [...files].map((file) => dirname(file)),
      { ignoreInitial: true, depth: 0 },
    ),
  ];

  let runs = Promise.resolve();
  let waiting = false;
  const runAgain = (): void => {
    if (waiting) return;
    waiting = true;
    runs = runs.then(async () => {
      waiting = false;
      if (clear && process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
      await run().catch(reportFault);
      process.stderr.write('\nWatching for changes. Press Ctrl-C to stop.\n');
    });
  };

  let timer: NodeJS.Timeout | undefined;
  for (const watcher of watchers) {
    watcher.on('error', reportFault).on('all', (_, path) => {
      if (!matters(path)) return;
      clearTimeout(timer);
      timer = setTimeout(runAgain, QUIET_MILLISECONDS);
    });
  }
  const started = files.size > 0 ? watchers : watchers.slice(0, 1);
  await Promise.all(started.map((watcher) => new Promise<void>((ready) => watcher.once('ready', ready))));
  runAgain();
  return EXIT.passed;
}
