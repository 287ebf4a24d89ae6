// A spec that asks for several sinks is several specs with the same tables, since Flink plans each INSERT alone.
import type { Exercise, ReplaySpec, Scenario } from './exercise.ts';

/** What is worked out for a spec is kept by its identity, so each is made once. */
const known = new WeakMap<ReplaySpec, readonly ReplaySpec[]>();

/** One for each sink, or else the spec itself. */
export function sinkSpecs<S extends ReplaySpec>(spec: S): readonly S[] {
  if (!spec.sinks) return [spec];
  const specs =
    known.get(spec) ??
    spec.sinks.map((part) => ({
      ...spec,
      ...part,
      sinks: undefined,
      scenarios: forSink(spec.scenarios, part.sinkTable),
    }));
  known.set(spec, specs);
  return specs as readonly S[];
}

export function sinkExercises(exercise: Exercise): readonly Exercise[] {
  if (!exercise.spec.sinks) return [exercise];
  const { rubric } = exercise;
  return sinkSpecs(exercise.spec).map((spec) => ({
    ...exercise,
    spec,
    ...(rubric && { rubric: { ...rubric, hidden: forSink(rubric.hidden, spec.sinkTable) } }),
  }));
}

/** The scenarios with the kinds that they expect in one sink. */
export function forSink(scenarios: readonly Scenario[], sinkTable: string = ''): Scenario[] {
  return scenarios.map((scenario) =>
    scenario.expectedBySink ? { ...scenario, expected: scenario.expectedBySink.get(sinkTable) } : scenario,
  );
}
