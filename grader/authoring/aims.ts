import type { Exercise } from '../course/exercise.ts';
import { withProgram } from '../grading/engines.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { type Aim, aimOf } from '../scenarios/search/aim.ts';
import { worldOf } from '../scenarios/search/world.ts';
import type { Answer } from './answers.ts';

/** What the wrong answers name. Students' answers will aim the search there too, so a right one must pass there. */
export async function aimsOfWrong({ spec }: Exercise, answers: readonly Answer[]): Promise<Aim[]> {
  const aims: Aim[] = [];
  for (const { role, submission } of spec.generate ? answers : []) {
    if (role !== 'wrong') continue;
    const world = await worldOf(spec);
    try {
      aims.push(await withProgram(spec, submission, 'reference', ({ outline }) => aimOf(world, submission, outline)));
    } catch (error) {
      if (!(error instanceof InvalidSubmission || error instanceof Unsupported)) throw error;
    }
  }
  return aims;
}
