import { readReplaySpec } from '../course/read-spec.ts';
import { at } from '../model/arrays.ts';
import type { Task } from '../model/engine.ts';
import type { InputEvent } from '../model/table.ts';
import { Dice } from './generate/dice.ts';
import { type Edit, type EventSpec, generateEdits, toEvents } from './generate/input.ts';
import { generateRecipe, type Query, type Recipe, writeQuery } from './generate/query.ts';

/** A generated query with its input. */
export interface Case extends Query {
  readonly recipe: Recipe;
  readonly edits: readonly Edit[];
  readonly events: readonly EventSpec[];
}

export function generateCase(seed: string, options: { miss: boolean; disorder: boolean }): Case {
  const recipe = generateRecipe(seed, options);
  const tables = Object.keys(writeQuery(recipe)?.tables ?? {});
  const generated = buildCase(recipe, generateEdits(new Dice(`${seed} input`), tables, options.disorder));
  if (!generated) throw new Error(`The seed ${seed} gives no query`);
  return generated;
}

export function buildCase(recipe: Recipe, edits: readonly Edit[]): Case | undefined {
  const query = writeQuery(recipe);
  const events = query ? toEvents(edits, query.tables) : [];
  return query && events.length > 0 ? { ...query, recipe, edits, events } : undefined;
}

/** The case as `grade replay` would read it. */
export function readCase({ tables, events, sql }: Case): { task: Task; events: readonly InputEvent[] } {
  const spec = readReplaySpec(JSON.stringify({ version: 1, tables, scenarios: [{ name: 'generated', events }] }));
  return { task: { text: sql, file: 'submission.sql', tables: spec.tables }, events: at(spec.scenarios, 0).events };
}
