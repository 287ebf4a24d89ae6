import { eventToJson } from '../checks/timeline.ts';
import type { Exercise } from '../course/exercise.ts';
import { rubricFileOf } from '../course/load.ts';
import { sinkSpecs } from '../course/sinks.ts';
import { submissionFrom } from '../course/submission.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import type { EngineChoice } from '../grading/options.ts';
import type { Answer } from './answers.ts';
import type { Mutant } from './mutate/mutant.ts';
import { operatorMutants } from './mutate/operator-mutants.ts';
import { sqlMutants } from './mutate/sql-mutants.ts';
import type { MutantCounts, Problem } from './soundness.ts';
import { tellApart } from './tell-apart.ts';

/** Grades a solution's near misses a seed at a time. One that passes on any seed could be a student's on that seed. */
export class MutantCheck {
  readonly #exercise: Exercise;
  readonly #solution: Answer;
  readonly #mutants: readonly Mutant[];
  readonly #passedOn = new Map<Mutant, number>();
  readonly #failedOn = new Map<Mutant, number>();
  /** Those whose grade no seed can change. */
  readonly #settled = new Set<Mutant>();
  #engine: EngineChoice | undefined;

  constructor(exercise: Exercise, solution: Answer) {
    const { language, text } = solution.submission;
    this.#exercise = exercise;
    this.#solution = solution;
    // A prediction is checked change by change, so it has no near miss that could pass.
    const mutate = { sql: sqlMutants, ts: operatorMutants, changelog: () => [] }[language];
    this.#mutants = mutate(text, exercise.spec.tables);
  }

  async grade(seed: number): Promise<void> {
    const options = { seed, engine: await this.#engineFor(seed), stopAtFirstFailure: true };
    for (const mutant of this.#mutants.filter((candidate) => !this.#settled.has(candidate))) {
      const submission = submissionFrom(this.#solution.submission.file, mutant.text);
      const { status, checks } = await gradeExercise(this.#exercise, submission, options);
      const outcomes = status === 'passed' ? this.#passedOn : status === 'failed' ? this.#failedOn : undefined;
      if (!outcomes?.has(mutant)) outcomes?.set(mutant, seed);
      const written = Object.values(checks)
        .flatMap(({ findings }) => findings)
        .some(({ scenario }) => this.#exercise.spec.scenarios.some(({ name }) => name === scenario));
      if (written || !outcomes) this.#settled.add(mutant);
    }
  }

  async result(): Promise<{ counts: MutantCounts; problems: Problem[] }> {
    const listed = (this.#exercise.rubric?.equivalent ?? []).map(({ mutant }) => mutant);
    const passed = [...this.#passedOn.keys()];
    const survivors = passed.filter(({ name }) => !listed.includes(name));
    const problems = listed.flatMap((name) => this.#wronglyListed(name) ?? []);
    for (const mutant of survivors) problems.push(await this.#survival(mutant));
    const failed = [...this.#failedOn.keys()].filter((mutant) => !this.#passedOn.has(mutant)).length;
    const counts = {
      failed,
      refused: this.#mutants.length - failed - passed.length,
      equivalent: passed.length - survivors.length,
      survived: survivors.length,
    };
    return { counts, problems };
  }

  /** Flink is slow, so it runs only the mutants of a solution that needs it. */
  async #engineFor(seed: number): Promise<EngineChoice> {
    if (!this.#engine) {
      const { status } = await gradeExercise(this.#exercise, this.#solution.submission, {
        seed,
        stopAtFirstFailure: true,
      });
      this.#engine = status === 'ungraded' ? 'auto' : 'reference';
    }
    return this.#engine;
  }

  #wronglyListed(name: string): Problem | undefined {
    const mutant = this.#mutants.find((candidate) => candidate.name === name);
    if (mutant && this.#passedOn.has(mutant) && !this.#failedOn.has(mutant)) return undefined;
    const seed = mutant && this.#failedOn.get(mutant);
    const fate = seed === undefined ? 'it does not run' : `it fails with seed ${seed}`;
    const reason = mutant ? fate : 'the solution has no such mutant';
    const rubric = rubricFileOf(this.#exercise);
    return { kind: 'unsound', message: `${rubric}: \`${name}\` is listed as equivalent, but ${reason}. Remove it.` };
  }

  async #survival(mutant: Mutant): Promise<Problem> {
    const { spec } = this.#exercise;
    const { submission, path } = this.#solution;
    const near = submissionFrom(submission.file, mutant.text);
    let events: Awaited<ReturnType<typeof tellApart>>;
    for (const part of sinkSpecs(spec)) events ??= await tellApart(part, submission, near, this.#engine ?? 'reference');
    const fix = events
      ? 'This input tells it from the solution. Add it as a scenario, or, if both are right, list'
      : 'No input was found that tells it from the solution. Write one, or, if both are right, list';
    return {
      kind: 'unsound',
      message:
        `${path}:${mutant.line}: The mutant \`${mutant.name}\` passes with seed ${this.#passedOn.get(mutant)}. ` +
        `${fix} it under \`equivalent\` in the rubric.`,
      ...(events && { events: events.map((event) => eventToJson(event, spec.tables)) }),
    };
  }
}
