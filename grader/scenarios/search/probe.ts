import { UsageError } from '../../model/errors.ts';
import type { Random } from '../../model/random.ts';
import type { InputEvent } from '../../model/table.ts';
import type { World } from './world.ts';

export type ProbeName = 'constants' | 'edges' | 'look-alikes' | 'collisions' | 'large' | 'times' | 'wait' | 'volume';

/** One input of the search. With the spec and the seed it gives the events, so a replay needs no answer. */
export interface Probe {
  readonly name: ProbeName;
  readonly aim: readonly string[];
}

export interface ProbeKind {
  events(world: World, aim: readonly string[], random: Random): InputEvent[];
  /** One sentence on why the exercise allows such an input. */
  allowed(world: World, aim: readonly string[]): string;
  /** Aims that each try a part of this one. Where one of them breaks the answer too, it shows the cause better. */
  narrower?(world: World, aim: readonly string[]): string[][];
}

/** A whole number from an aim, which a person may have typed. */
export function numberIn(aim: readonly string[], index: number, least: number, most: number): number {
  const number = Number(aim[index]);
  if (Number.isInteger(number) && least <= number && number <= most) return number;
  throw new UsageError('The search makes no such scenario. Copy the whole command from the report.');
}

/** Whether it keeps the typical times and number of rows. */
export function isAboutValues({ name }: Probe): boolean {
  return name !== 'times' && name !== 'wait' && name !== 'volume';
}
