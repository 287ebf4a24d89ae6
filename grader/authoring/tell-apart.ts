import { checkConvergence } from '../checks/convergence.ts';
import { emittedKinds } from '../checks/kinds.ts';
import type { Spec, Submission } from '../course/exercise.ts';
import type { ColumnRule, TableRule } from '../course/generate/rules.ts';
import { withProgram } from '../grading/engines.ts';
import type { EngineChoice } from '../grading/options.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { SECOND } from '../model/time.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { shrink } from '../scenarios/shrink.ts';

const SEEDS = [101, 102, 103];

/**
 * Looks for a small input on which the solution is right and the mutant differs, in its result or in its kinds.
 * It goes beyond what the spec generates, since that is where a mutant that passes can differ.
 */
export function tellApart(
  spec: Spec,
  solution: Submission,
  mutant: Submission,
  engine: EngineChoice,
): Promise<readonly InputEvent[] | undefined> {
  return withProgram(spec, solution, engine, (right) =>
    withProgram(spec, mutant, engine, async (wrong) => {
      for (const variant of [{ ...spec, generate: spec.generate ?? {} }, widened(spec)]) {
        const differs = (events: readonly InputEvent[]): Promise<boolean> => differOn(variant, events, right, wrong);
        for (const scenario of (await Promise.all(SEEDS.map((seed) => generateScenarios(variant, seed)))).flat()) {
          if (await differs(scenario.events)) return shrink(variant, scenario, differs);
        }
      }
      return undefined;
    }),
  );
}

async function differOn(spec: Spec, events: readonly InputEvent[], right: Program, wrong: Program): Promise<boolean> {
  const scenario = { name: '', origin: 'generated', events, disorder: false } as const;
  try {
    const [expected, actual] = [await right.replay(events), await wrong.replay(events)];
    const sameKinds = emittedKinds(spec, expected).join('|') === emittedKinds(spec, actual).join('|');
    if (sameKinds && (await checkConvergence(spec, scenario, actual)).length === 0) return false;
    return (await checkConvergence(spec, scenario, expected)).length === 0;
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return false;
    throw error;
  }
}

/** The spec with finer times, the default ranges, and NULLs wherever the tables allow them. */
function widened(spec: Spec): Spec {
  const { generate = {}, tables } = spec;
  const widenedTable = (table: Table): TableRule => {
    const rule = generate.tables?.get(table.name) ?? {};
    const columns = table.columns.map(({ name }): [string, ColumnRule] => [
      name,
      { ...rule.columns?.get(name), range: undefined, nulls: true },
    ]);
    return { ...rule, columns: new Map(columns) };
  };
  const tick = Math.min(generate.tick ?? SECOND, SECOND);
  return { ...spec, generate: { ...generate, tick, tables: new Map(tables.map((t) => [t.name, widenedTable(t)])) } };
}
