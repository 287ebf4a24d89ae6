import type { Scenario } from '../course/exercise.ts';
import { InvalidSubmission, LimitExceeded, OutOfBudget, TooBusy, Unsupported, UsageError } from '../model/errors.ts';
import { SEARCH_STEPS } from '../scenarios/limits.ts';
import { inputOf, narrowerProbes } from '../scenarios/search/inputs.ts';
import { isAboutValues, type Probe } from '../scenarios/search/probe.ts';
import type { World } from '../scenarios/search/world.ts';
import type { Attempt } from './attempt.ts';
import { smallestCrashing, smallestFailure } from './counterexample.ts';
import { isAllowed, isEvidence } from './evidence.ts';
import { judge, type Outcome, type ScenarioCheck } from './judge.ts';
import { DEFAULT_SEED } from './report.ts';

/** In this many failing inputs that are no evidence as a whole, a part that is gets looked for. */
const DOUBTFUL_INPUTS = 6;

/** Tries searched inputs on one answer, until the steps that a search may spend are gone. */
export class Prober {
  readonly #attempt: Attempt;
  readonly #world: World;
  readonly #checks: readonly ScenarioCheck[];
  readonly #mostEvents: number;
  #end: number;
  #doubtful = 0;

  constructor(attempt: Attempt, world: World, checks: readonly ScenarioCheck[], mostEvents: number) {
    const { spent, left } = attempt.program.budget;
    this.#attempt = attempt;
    this.#world = world;
    this.#checks = checks;
    this.#mostEvents = mostEvents;
    // The hidden scenarios and the state check are still to come.
    this.#end = spent + Math.min(SEARCH_STEPS, left / 3);
  }

  get stepsLeft(): number {
    return this.#end - this.#attempt.program.budget.spent;
  }

  get isSpent(): boolean {
    return this.stepsLeft <= 0;
  }

  /** For work on the search's behalf that the answer's own budget does not see. */
  charge(steps: number): void {
    this.#end -= steps;
  }

  input(probe: Probe): Scenario {
    return inputOf(this.#world, this.#attempt.options.seed ?? DEFAULT_SEED, probe);
  }

  fits(probe: Probe): Promise<boolean> {
    return isAllowed(this.#attempt, this.input(probe));
  }

  /** The smallest evidence from the first probe that gives any. */
  async firstHit(probes: AsyncIterable<Probe> | Iterable<Probe>): Promise<Scenario | undefined> {
    for await (const probe of probes) {
      if (this.isSpent) return undefined;
      const shrink = await this.#try(probe);
      if (!shrink) continue;
      const counts = await isEvidence(this.#attempt, this.input(probe));
      if (!counts && ++this.#doubtful > DOUBTFUL_INPUTS) continue;
      const plainer = counts && !this.#attempt.options.stopAtFirstFailure ? narrowerProbes(this.#world, probe) : [];
      const hit = (await this.firstHit(plainer)) ?? (await shrink());
      if (hit) return hit;
    }
    return undefined;
  }

  /** Undefined where the answer is right on the input, or nothing can be told. Otherwise, how to get the evidence. */
  async #try(probe: Probe): Promise<(() => Promise<Scenario | undefined>) | undefined> {
    const [attempt, scenario] = [this.#attempt, this.input(probe)];
    if (scenario.events.length > this.#mostEvents) return undefined;
    let outcome: Outcome;
    try {
      outcome = await judge(attempt, scenario, this.#checks, this.stepsLeft);
    } catch (error) {
      if (error instanceof TooBusy) throw error;
      if (error instanceof OutOfBudget) this.#end = 0;
      // Many rows or many years may take a right answer past a limit. Other values in a few rows do not.
      const excused = error instanceof OutOfBudget || (error instanceof LimitExceeded && !isAboutValues(probe));
      if (excused || error instanceof Unsupported || error instanceof UsageError) return undefined;
      if (error instanceof InvalidSubmission) return () => smallestCrashing(attempt, scenario, error);
      throw error;
    }
    const check = this.#checks.findLast((name) => outcome.findings[name].length > 0);
    return check && (() => smallestFailure(attempt, outcome, check));
  }
}
