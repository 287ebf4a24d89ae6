import { join } from 'node:path';
import { resetExercise } from '../authoring/reset.ts';
import { oneLine } from '../report/printable.ts';
import { toText } from '../report/text/layout.ts';
import { EXIT } from './exit-status.ts';
import { print } from './output.ts';
import { findOneTarget } from './target.ts';

export function resetCommand(name: string | undefined): number {
  const { folder } = findOneTarget(name);
  const { restored, kept } = resetExercise(folder);
  const lines = [
    ...[...kept].map(([answer, copy]) => `Your ${answer} is now ${join(folder, copy)}.`),
    ...restored.map((file) => `${join(folder, file)} is the starter again.`),
  ];
  print(toText(lines.length > 0 ? lines.map(oneLine) : ['It is the starter already.']));
  return EXIT.passed;
}
