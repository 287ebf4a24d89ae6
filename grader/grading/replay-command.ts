import { isAuthored, type Scenario } from '../course/exercise.ts';
import { commandIn } from '../course/released.ts';
import { shellWord } from '../model/shell-word.ts';
import type { Attempt } from './attempt.ts';
import { DEFAULT_SEED } from './report.ts';

/** The command that replays a scenario. A part of another is that one, and the numbers of the events that it kept. */
export function replayCommand({ exercise, options }: Attempt, scenario: Scenario): string {
  const { paths = { exercise: `exercises/${exercise.id}` }, seed = DEFAULT_SEED, engine = 'reference' } = options;
  const kept = new Set(scenario.events);
  const numbers = scenario.partOf?.events.flatMap((event, index) => (kept.has(event) ? [index + 1] : []));
  const flags = {
    submission: paths.submission,
    sink: exercise.spec.sinkTable,
    rubrics: scenario.origin === 'hidden' ? paths.rubrics : undefined,
    scenario: scenario.searched?.id ?? scenario.name,
    seed: isAuthored(scenario) ? undefined : String(seed),
    events: numbers && (inRuns(numbers) || 'none'),
    engine: engine === 'reference' ? undefined : engine,
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]));
  return [commandIn(exercise.folder), 'replay', ...[paths.exercise, ...words].map(shellWord)].join(' ');
}

/** `2,5,7-9` */
function inRuns(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)?.push(number);
    else runs.push([number]);
  }
  return runs.map((run) => (run.length > 2 ? `${run[0]}-${run.at(-1)}` : run.join())).join();
}
