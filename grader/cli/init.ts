import { fileURLToPath } from 'node:url';
import { startCourse } from '../authoring/scaffold.ts';
import { oneLine } from '../report/printable.ts';
import { toText } from '../report/text/layout.ts';
import { EXIT } from './exit-status.ts';
import { print } from './output.ts';

export function initCommand(folder: string): number {
  // This runs bundled, from dist/.
  const written = startCourse(folder, fileURLToPath(new URL('..', import.meta.url)));
  const done = oneLine(`Started a course in ${folder}, with ${written.length} files.`);
  print(toText([done, 'In that folder, `grade check` proves it sound and `grade new <id>` adds to it.']));
  return EXIT.passed;
}
