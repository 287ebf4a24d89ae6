// The wall clock in a row that may be taken back.
import { showRow } from '../../checks/show.ts';
import { differenceOf } from '../difference.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { WALL_CLOCK } from '../words.ts';

export function clockInUpdatingRow(failure: Failure): Diagnosis | undefined {
  const { trace, scenario } = failure;
  const clock = trace.plan?.outputs.map(({ text }) => WALL_CLOCK.exec(text)?.[0]).find(Boolean);
  const waited = scenario.events.findIndex(({ type }) => type === 'wait');
  if (!clock || waited < 0 || trace.mode !== 'updating') return undefined;
  const [stale] = differenceOf(failure)?.extra ?? [];
  const retracts = scenario.events.slice(waited).some((event) => event.type === 'row' && event.kind !== '+I');
  if (!findingOf(failure, 'absent-retraction') && !(stale && retracts)) return undefined;
  const written = WALL_CLOCK.exec(failure.submission.text)?.[0] ?? clock;
  const message = `${written} is computed afresh for each change. A retraction that comes later carries a later time than the row that it should take back, so it matches nothing, and ${stale ? showRow(stale) : 'that row'} stays in the result. An updating row can hold only values that come from its input.`;
  return { code: 'clock-in-an-updating-row', message };
}
