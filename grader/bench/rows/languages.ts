// One class's SQL answers, and then its operators, graded by this version and by the baseline.
import { join } from 'node:path';
import type { Language } from '../../course/exercise.ts';
import { courseExercises, loadExercise } from '../../course/load.ts';
import { writeClass } from '../students.ts';
import { amount, type Figure, race, type Settings } from '../table.ts';

/** `times` is the goal: how many times faster than the baseline. */
const PARTS: readonly { language: Language; name: string; times: number }[] = [
  { language: 'sql', name: 'SQL answers', times: 1 },
  { language: 'ts', name: 'operators', times: 3 },
];

export async function languages({ quick, scratch, ours, baseline }: Settings): Promise<Figure[]> {
  const ids = (baseline ?? ours).exerciseIds;
  const exercises = courseExercises()
    .map((folder) => loadExercise(folder))
    .filter(({ id }) => ids.includes(id));
  const students = quick ? 10 : 200;
  const only = ['--only', ...exercises.map(({ id }) => id)];

  const figures: Figure[] = [];
  for (const { language, name, times } of PARTS) {
    const folder = join(scratch, `class-in-${language}`);
    const answers = writeClass(folder, exercises, students, language);
    const alone = await ours.gradeClass(folder, ['--no-cache', ...only]);
    const shared = await ours.gradeClass(folder, only);
    if (shared.report !== alone.report) throw new Error('Sharing replays changed the report.');
    const before = await baseline?.gradeClass(folder, only);
    const work = `${amount(answers)} ${name}: ${students} students by ${exercises.length} exercises`;
    figures.push(
      race(work, shared.seconds, 'baseline', before?.seconds, times),
      race('  sharing none', alone.seconds, 'baseline', before?.seconds, times),
      { work: '  answers that pass', ours: amount(shared.passed), baseline: before && amount(before.passed) },
    );
  }
  return figures;
}
