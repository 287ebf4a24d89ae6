import type { Scenario } from '../course/exercise.ts';
import { commandIn } from '../course/released.ts';
import { shellWord } from '../model/shell-word.ts';
import type { Attempt } from './attempt.ts';
import { DEFAULT_SEED } from './report.ts';

/** The command that replays a scenario, or only the events of it that `part` has kept. */
export function replayCommand({ exercise, options }: Attempt, scenario: Scenario, part: Scenario = scenario): string {
  const { paths = { exercise: `exercises/${exercise.id}` }, seed = DEFAULT_SEED, engine = 'reference' } = options;
  const kept = new Set(part.events);
  const numbers = scenario.events.flatMap((event, index) => (kept.has(event) ? [index + 1] : []));
  const flags = {
    submission: paths.submission,
    rubrics: scenario.origin === 'hidden' ? paths.rubrics : undefined,
    scenario: scenario.name,
    seed: scenario.origin === 'generated' ? String(seed) : undefined,
    events: numbers.length < scenario.events.length ? numbers.join() || 'none' : undefined,
    engine: engine === 'reference' ? undefined : engine,
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]));
  return [commandIn(exercise.folder), 'replay', ...[paths.exercise, ...words].map(shellWord)].join(' ');
}
