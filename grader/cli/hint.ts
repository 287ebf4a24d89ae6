import { join } from 'node:path';
import { isFile, readWhole } from '../course/files.ts';
import { loadExercise } from '../course/load.ts';
import { oneLine } from '../report/printable.ts';
import { indent, narrowed, prose, stack, styleFor, toText } from '../report/text/layout.ts';
import { EXIT } from './exit-status.ts';
import { formatContext, print, writeWhole } from './output.ts';
import { findOneTarget } from './target.ts';

/** In the exercise's folder. It holds how many hints have been shown. */
const COUNTER = '.hints-shown';

/** Shows the hints so far, and one more. */
export function hintCommand(name: string | undefined, flags: { rubrics?: string }): number {
  const { id, folder, rubric } = loadExercise(findOneTarget(name).folder, flags);
  const hints = rubric?.hints ?? [];
  const counter = join(folder, COUNTER);
  const before = isFile(counter) ? Math.max(0, Number.parseInt(readWhole(counter).toString(), 10) || 0) : 0;
  const shown = hints.slice(0, before + 1);

  const style = styleFor(formatContext());
  const blocks = shown.map((hint, index) => [
    style.paint.bold(`Hint ${index + 1} of ${hints.length}`),
    ...indent(prose(hint, narrowed(style, 2)), 2),
  ]);
  const last = hints.length === 0 ? `${oneLine(id)} has no hints.` : 'That was the last hint.';
  const footer = shown.length < hints.length ? 'Run this again for the next hint.' : last;
  print(toText(stack([...blocks, [style.paint.dim(footer)]])));
  try {
    if (shown.length > before) writeWhole(counter, `${shown.length}\n`);
  } catch (error) {
    process.stderr.write(`${oneLine((error as Error).message)} The next hint will be this one again.\n`);
  }
  return EXIT.passed;
}
