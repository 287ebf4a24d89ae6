import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { checkChanges, checkOutline } from '../checks/changelog.ts';
import { checkConvergence } from '../checks/convergence.ts';
import { emittedKinds } from '../checks/kinds.ts';
import { decodeText, decodeWhole } from '../course/decode.ts';
import type { Exercise, ExpectedKinds, Scenario, Spec } from '../course/exercise.ts';
import { rubricFileOf, specFileOf } from '../course/load.ts';
import { forSink, sinkSpecs } from '../course/sinks.ts';
import { withProgram } from '../grading/engines.ts';
import type { EngineChoice } from '../grading/options.ts';
import { at } from '../model/arrays.ts';
import type { RowKind } from '../model/change.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported, UsageError } from '../model/errors.ts';
import { solutionOf } from './answers.ts';
import type { Lists } from './yaml-editor.ts';
import { printLists, YamlEditor, type YamlPath } from './yaml-editor.ts';

export interface Rewrite {
  readonly file: string;
  readonly text: string;
  /** The names of the scenarios whose kinds change. */
  readonly scenarios: readonly string[];
}

/** The solution, for the spec's one output or for one of its sinks. */
interface SinkProgram {
  readonly spec: Spec;
  readonly program: Program;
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
    const sinks: SinkProgram[] = [];
    for (const part of sinkSpecs(spec)) {
      const program = await withProgram(part, solutionOf(exercise).submission, engine, async (prepared) => prepared);
      const isAbsent = part.sinkTable !== undefined && part.sinkTable !== program.outline.sink?.table;
      if (isAbsent || checkOutline(part, program.outline).length > 0) return [];
      sinks.push({ spec: part, program });
    }
    const rewrites: Rewrite[] = [];
    for (const { file, key, scenarios } of sources) rewrites.push(await rewrite(sinks, file, key, scenarios));
    return rewrites.filter(({ scenarios }) => scenarios.length > 0);
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return [];
    throw error;
  }
}

async function rewrite(
  sinks: readonly SinkProgram[],
  file: string,
  key: string,
  scenarios: readonly Scenario[],
): Promise<Rewrite> {
  const bytes = readFileSync(file);
  const editor = new YamlEditor(isUtf8(bytes) ? bytes.toString() : decodeText(bytes));
  const changed: string[] = [];
  for (const [index, scenario] of scenarios.entries()) {
    // On disordered input, right answers may differ in their kinds.
    if (scenario.disorder && !scenario.expected && !scenario.expectedBySink?.size) continue;
    const emitted = await kindsToWrite(sinks, scenario);
    if (!emitted) continue;
    for (const [path, name, kinds] of listsFor(scenario, emitted)) {
      if (editor.setList([key, index, ...path], name, kinds)) continue;
      throw new UsageError(
        `${file}: --write cannot edit "${scenario.name}" in place, because of an alias or of text that is not strict ` +
          `YAML. Set \`${name}: ${printLists(kinds)}\` there yourself.`,
      );
    }
    changed.push(scenario.name);
  }
  // Writing the file back would lose a bad byte, even one in a comment.
  if (changed.length > 0) decodeWhole(bytes, file);
  return { file, text: editor.text, scenarios: changed };
}

/** Each step's kinds, by sink. Undefined where the scenario has them already, or the solution is wrong on it. */
async function kindsToWrite(
  sinks: readonly SinkProgram[],
  whole: Scenario,
): Promise<Map<string | undefined, RowKind[][]> | undefined> {
  const emitted = new Map<string | undefined, RowKind[][]>();
  let differs = false;
  for (const { spec, program } of sinks) {
    const scenario = at(forSink([whole], spec.sinkTable), 0);
    const trace = await program.replay(scenario.events);
    if (!scenario.expected || checkChanges(spec, scenario, trace).length > 0) {
      if ((await checkConvergence(spec, scenario, trace)).length > 0) return undefined;
      differs = true;
    }
    emitted.set(spec.sinkTable, emittedKinds(spec, trace));
  }
  return differs ? emitted : undefined;
}

/** In the form that the scenario already has: `emits` and `atEnd`, or else `kinds`. */
function listsFor(
  scenario: Scenario,
  emitted: ReadonlyMap<string | undefined, RowKind[][]>,
): [YamlPath, string, Lists][] {
  const { events } = scenario;
  const expectedIn = (sink: string | undefined): ExpectedKinds | undefined => forSink([scenario], sink)[0]?.expected;
  const lists = (pick: (steps: RowKind[][]) => RowKind[]): Lists => {
    const only = emitted.get(undefined);
    return only ? pick(only) : new Map([...emitted].map(([sink = '', steps]) => [sink, pick(steps)]));
  };
  if (![...emitted.keys()].some((sink) => expectedIn(sink)?.timed))
    return [[[], 'kinds', lists((steps) => steps.flat())]];
  return [...events, 'end'].flatMap((_, step): [YamlPath, string, Lists][] => {
    const isWritten = [...emitted].every(([sink, steps]) => {
      const expected = expectedIn(sink);
      return at(steps, step).join() === (expected?.timed ? expected.steps[step]?.join() : step < events.length && '');
    });
    if (isWritten) return [];
    const kinds = lists((steps) => at(steps, step));
    return [step < events.length ? [['events', step], 'emits', kinds] : [[], 'atEnd', kinds]];
  });
}
