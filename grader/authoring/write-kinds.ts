import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { checkChanges, checkOutline } from '../checks/changelog.ts';
import { checkConvergence } from '../checks/convergence.ts';
import { emittedKinds } from '../checks/kinds.ts';
import { decodeText, decodeWhole } from '../course/decode.ts';
import type { Exercise, Scenario, Spec } from '../course/exercise.ts';
import { rubricFileOf, specFileOf } from '../course/load.ts';
import { withProgram } from '../grading/engines.ts';
import type { EngineChoice } from '../grading/options.ts';
import type { RowKind } from '../model/change.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported, UsageError } from '../model/errors.ts';
import { solutionOf } from './answers.ts';
import { YamlEditor, type YamlPath } from './yaml-editor.ts';

export interface Rewrite {
  readonly file: string;
  readonly text: string;
  /** The names of the scenarios whose kinds change. */
  readonly scenarios: readonly string[];
}

/**
 * The spec and the rubric with the solution's kinds filled in, where they are absent or differ. A solution that does
 * not run, or is wrong, gives no kinds: the check that follows says why.
 */
export async function kindsRewrites(exercise: Exercise, engine: EngineChoice): Promise<Rewrite[]> {
  const { spec, rubric } = exercise;
  const sources = [
    { file: specFileOf(exercise.folder), key: 'scenarios', scenarios: spec.scenarios },
    { file: rubricFileOf(exercise), key: 'hidden', scenarios: rubric?.hidden ?? [] },
  ].filter(({ scenarios }) => scenarios.length > 0);
  try {
    return await withProgram(spec, solutionOf(exercise).submission, engine, async (program) => {
      if (checkOutline(spec, program.outline).length > 0) return [];
      const rewrites: Rewrite[] = [];
      for (const { file, key, scenarios } of sources) rewrites.push(await rewrite(spec, program, file, key, scenarios));
      return rewrites.filter(({ scenarios }) => scenarios.length > 0);
    });
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return [];
    throw error;
  }
}

async function rewrite(
  spec: Spec,
  program: Program,
  file: string,
  key: string,
  scenarios: readonly Scenario[],
): Promise<Rewrite> {
  const bytes = readFileSync(file);
  const editor = new YamlEditor(isUtf8(bytes) ? bytes.toString() : decodeText(bytes));
  const changed: string[] = [];
  for (const [index, scenario] of scenarios.entries()) {
    // On disordered input, right answers may differ in their kinds.
    if (scenario.disorder && !scenario.expected) continue;
    const trace = await program.replay(scenario.events);
    if (scenario.expected && checkChanges(spec, scenario, trace).length === 0) continue;
    if ((await checkConvergence(spec, scenario, trace)).length > 0) continue;
    for (const [path, name, kinds] of listsFor(scenario, emittedKinds(spec, trace))) {
      if (editor.setList([key, index, ...path], name, kinds)) continue;
      throw new UsageError(
        `${file}: --write cannot edit "${scenario.name}" in place, because of an alias or of text that is not strict ` +
          `YAML. Set \`${name}: [${kinds.join(', ')}]\` there yourself.`,
      );
    }
    changed.push(scenario.name);
  }
  // Writing the file back would lose a bad byte, even one in a comment.
  if (changed.length > 0) decodeWhole(bytes, file);
  return { file, text: editor.text, scenarios: changed };
}

/** In the form that the scenario already has: `emits` and `atEnd`, or else `kinds`. */
function listsFor({ expected, events }: Scenario, steps: readonly RowKind[][]): [YamlPath, string, RowKind[]][] {
  if (!expected?.timed) return [[[], 'kinds', steps.flat()]];
  return steps.flatMap((kinds, step): [YamlPath, string, RowKind[]][] => {
    if (kinds.join() === expected.steps[step]?.join()) return [];
    return [step < events.length ? [['events', step], 'emits', kinds] : [[], 'atEnd', kinds]];
  });
}
