// State that lives longer or shorter, by the clock, than the batch model lets it.
import { checkAtEnd } from '../../checks/convergence.ts';
import { showRow } from '../../checks/show.ts';
import { formatDuration } from '../../model/time.ts';
import type { Call } from '../../sandbox/journal.ts';
import { showData } from '../../sandbox/show-data.ts';
import type { Diagnosis } from '../rule.ts';
import { showEvent } from '../words.ts';
import { deeds, MOST_STEPS, type Observed, showKey, spareEmissions, whereOf } from './observed.ts';

export async function keptTooLong(observed: Observed): Promise<Diagnosis | undefined> {
  const [spare] = spareEmissions(observed);
  const limit = Math.max(...observed.model.durations);
  if (!spare || observed.lost.length > 0 || !Number.isFinite(limit)) return undefined;
  const { call } = spare;
  const used = deeds([call], 'read').flatMap(({ state, found }) => found.map((held) => ({ state, held })));
  const old = used.find(({ held }) => call.clock - held.writer.clock >= limit);
  if (!old || !(await rightWithoutWaits(observed))) return undefined;
  const { state, held } = old;
  const write = deeds([held.writer], 'write').find((deed) => deed.state === state);
  const forEver = !Number.isFinite(held.expires);
  const lifetime = forEver
    ? 'It was written with no TTL, so it never expires'
    : `Its TTL is ${formatDuration(held.expires - held.writer.clock)}`;
  return {
    code: forEver ? 'no-ttl' : 'ttl-too-long',
    message:
      `${showRow(spare.row)} was emitted at ${showEvent(call.event)}, when ${state} still held ` +
      `${showData(held.value)}, written ${formatDuration(call.clock - held.writer.clock)} earlier by the clock. ` +
      `${lifetime}, and the batch model has forgotten it by then.`,
    ...whereOf(observed, write ?? spare),
  };
}

export async function ttlRenewed(observed: Observed): Promise<Diagnosis | undefined> {
  const [spare] = spareEmissions(observed);
  const limit = Math.max(...observed.model.durations);
  if (!spare || observed.lost.length > 0 || !Number.isFinite(limit)) return undefined;
  for (const { state, found } of deeds([spare.call], 'read')) {
    const held = found.find(({ expires }) => Number.isFinite(expires));
    const write = held && deeds([held.writer], 'write').find((deed) => deed.state === state);
    const age = spare.call.clock - (write ? firstWritten(write.call, state) : spare.call.clock);
    if (!write || age < limit || !(await rightWithoutWaits(observed))) continue;
    return {
      code: 'ttl-renewed',
      message:
        `${showRow(spare.row)} was emitted at ${showEvent(spare.call.event)}, when ${state} still held what was ` +
        `first written ${formatDuration(age)} earlier. At ${showEvent(write.call.event)} the operator had read that ` +
        'and written it back, and a write starts the TTL afresh for all that it holds.',
      ...whereOf(observed, write),
    };
  }
  return undefined;
}

/** When the oldest of what a call wrote back came into the state. Adding to a list or a map writes nothing back. */
function firstWritten(call: Call, state: string): number {
  const replaces = deeds([call], 'remove').some((deed) => deed.state === state);
  const overwritten = deeds([call], 'write').map(({ overwrote }) => overwrote);
  const old = deeds([call], 'read')
    .flatMap((read) => (read.state === state ? read.found : []))
    .find((held) => held.writer !== call && (replaces || overwritten.includes(held)));
  return old ? firstWritten(old.writer, state) : call.clock;
}

export async function evictedTooSoon(observed: Observed): Promise<Diagnosis | undefined> {
  const { trace, calls, lost } = observed;
  if (lost[0] === undefined) return undefined;
  // A model that names no duration forgets nothing.
  const needed = Math.max(0, ...observed.model.durations) || Number.POSITIVE_INFINITY;
  for (const { event, evicted = [] } of trace.steps) {
    const later = calls.filter((call) => call.event === 'end' || (event !== 'end' && call.event >= event));
    for (const { state, key, value, expires = 0 } of evicted) {
      const ofKey = (deed: { state: string; call: Call }): boolean =>
        deed.state === state && showKey(deed.call) === key;
      const missed = deeds(later, 'read').find(ofKey);
      const write = deeds(calls, 'write').find((deed) => ofKey(deed) && deed.expires === expires);
      const age = (missed?.call.clock ?? 0) - (write?.call.clock ?? 0);
      // The batch model may have forgotten this one too.
      if (!missed || !write || age >= needed) continue;
      if (!(await rightWithoutWaits(observed))) return undefined;
      return {
        code: 'ttl-evicts-needed-row',
        message:
          `At ${showEvent(event)}, a TTL of ${formatDuration(expires - write.call.clock)} evicted ${value} from ` +
          `${state} for the key ${key}. It was looked for at ${showEvent(missed.call.event)}, ` +
          `${formatDuration(age)} after it was written, and the result lacks ${showRow(lost[0])}.`,
        ...whereOf(observed, write),
      };
    }
  }
  return undefined;
}

/** If so, the passing of time is what breaks it. */
async function rightWithoutWaits({ spec, scenario, program }: Observed): Promise<boolean> {
  const events = scenario.events.filter(({ type }) => type !== 'wait');
  const trace = await program.replay(events, { maxSteps: MOST_STEPS });
  return (await checkAtEnd(spec, events, trace)).length === 0;
}
