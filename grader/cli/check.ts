import { checkCourse } from '../authoring/check-course.ts';
import type { Problem } from '../authoring/soundness.ts';
import { count } from '../checks/show.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { loadCourse } from '../course/load-course.ts';
import { UsageError } from '../model/errors.ts';
import { oneLine } from '../report/printable.ts';
import { styleFor, toText } from '../report/text/layout.ts';
import { soundnessLines } from '../report/text/soundness.ts';
import { EXIT } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, print, writeWhole } from './output.ts';

export interface CheckFlags extends SharedFlags {
  readonly seeds?: number;
  readonly write?: boolean;
}

const DEFAULT_SEEDS = 3;
const MOST_SEEDS = 10_000;

export async function checkCommand(names: readonly string[], flags: CheckFlags): Promise<number> {
  const { engine, rubrics, seed, seeds: howMany = engine === 'flink' ? 1 : DEFAULT_SEEDS } = flags;
  if (howMany < 1 || howMany > MOST_SEEDS) throw new UsageError(`Give --seeds a number from 1 to ${MOST_SEEDS}.`);
  const folders = findExercises(names);
  // Reading course.yaml checks it.
  loadCourse(folders);
  if (flags.write) for (const folder of folders) await writeKinds(folder, flags);

  const seeds = Array.from({ length: howMany }, (_, index) => seed + index);
  const style = styleFor(formatContext());
  const kinds = new Set<Problem['kind']>();
  let sound = 0;
  for await (const soundness of checkCourse(folders, { seeds, engine, rubrics })) {
    print(toText([...soundnessLines(soundness, style), '']));
    for (const { kind } of soundness.problems) kinds.add(kind);
    if (soundness.problems.length === 0) sound++;
  }
  print(`${sound} of ${count(folders.length, 'exercise')} sound, over ${count(howMany, 'seed')}.\n`);

  if (kinds.has('broken')) return EXIT.usage;
  if (kinds.has('ungraded')) return EXIT.ungraded;
  return kinds.has('unsound') ? EXIT.failed : EXIT.passed;
}

async function writeKinds(folder: string, flags: CheckFlags): Promise<void> {
  const { kindsRewrites } = await import('../authoring/write-kinds.ts');
  for (const { file, text, scenarios } of await kindsRewrites(loadExercise(folder, flags), flags.engine)) {
    writeWhole(file, text);
    print(toText(scenarios.map((name) => oneLine(`${file}: Wrote the kinds of "${name}".`))));
  }
}
