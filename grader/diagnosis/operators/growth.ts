// Why a state that the state check saw grow is never cleaned up.
import { allOf } from '../../model/words.ts';
import type { Call } from '../../sandbox/journal.ts';
import { type Diagnosis, findingOf } from '../rule.ts';
import { deeds, type Observed, whereOf } from './observed.ts';

export function neverCleanedUp(observed: Observed): Diagnosis | undefined {
  const { allCalls, spec } = observed;
  const grown = findingOf(observed, 'state-grows')?.message ?? '';
  const write = deeds(allCalls, 'write').find(({ state }) => grown.includes(`${state} (from`));
  if (!write) return undefined;
  const { state } = write;
  const { place } = whereOf(observed, write);
  if (deeds(allCalls, 'write').some((deed) => deed.state === state && Number.isFinite(deed.expires))) {
    if (spec.state?.clock !== 'frozen') return undefined;
    return {
      code: 'ttl-is-not-a-time-bound',
      message:
        `${state} has a TTL, which goes by the clock on the wall. When a backlog is replayed, days of rows pass ` +
        'while that clock hardly moves, so nothing expires. Only the watermark says when a row is of no more use.',
      place,
    };
  }
  if (cleans(allCalls, state)) return cleanedOnlyBySome(observed, state, place);
  const remedy =
    spec.state?.clock === 'running'
      ? 'It has no TTL, and no timer clears it'
      : 'A timer could, once the watermark shows that no row will need it';
  return {
    code: 'state-never-removed',
    message: `On the written scenarios the operator writes ${state} and never removes anything from it. ${remedy}.`,
    place,
  };
}

/** Where timers clean up, a table whose rows set none can fill the state by itself. */
function cleanedOnlyBySome(observed: Observed, state: string, place: Diagnosis['place']): Diagnosis | undefined {
  const { allCalls } = observed;
  const rows = allCalls.filter(({ timer }) => !timer);
  const idle = observed.program.reads.filter((table) => {
    const own = rows.filter((call) => call.table === table);
    const fills = deeds(own, 'write').some((deed) => deed.state === state);
    return fills && deeds(own, 'register').length === 0 && !cleans(own, state);
  });
  if (idle.length === 0) return undefined;
  return {
    code: 'nothing-cleans-up',
    message:
      `Rows of ${allOf(idle)} add to ${state}, but on the written scenarios they set no timer and remove nothing. So for ` +
      'a key that gets only such rows, the code that cleans up is never called.',
    place,
  };
}

function cleans(calls: readonly Call[], state: string): boolean {
  const inTimers = deeds(calls, 'write').filter(({ call }) => call.timer);
  return [...deeds(calls, 'remove'), ...inTimers].some((deed) => deed.state === state);
}
