// What an operator holds, for a person to read. None of it is charged to the operator.
import {
  type Eviction,
  type PendingTimer,
  SHOWN_ENTRIES,
  type Snapshot,
  type StateEntry,
  shortened,
} from '../model/snapshot.ts';
import { type Entry, isMapState } from './entries.ts';
import type { OperatorHost } from './host.ts';
import type { Cell } from './keyed-state.ts';
import { showData } from './show-data.ts';
import type { Timers } from './timers.ts';

const OPERATOR_ID = 1;

export function snapshotOf({ state, timers, watermarks }: OperatorHost): Snapshot {
  const entries: StateEntry[] = [];
  let omittedEntries = 0;
  for (const cell of state.cells()) {
    omittedEntries += cell.entries.size;
    for (const entry of cell.entries.all()) {
      if (entries.length === SHOWN_ENTRIES) break;
      entries.push(shown(cell, entry));
      omittedEntries--;
    }
  }
  const pending = [...earliest(timers.EVENT_TIME, {}), ...earliest(timers.PROCESSING_TIME, { processingTime: true })]
    .sort((a, b) => a.time - b.time)
    .slice(0, SHOWN_ENTRIES);
  const omittedTimers = timers.EVENT_TIME.count + timers.PROCESSING_TIME.count - pending.length;
  return {
    id: OPERATOR_ID,
    watermark: watermarks.lowest,
    entries,
    ...(omittedEntries > 0 && { omittedEntries }),
    timers: pending,
    ...(omittedTimers > 0 && { omittedTimers }),
  };
}

export function evictionOf(cell: Cell, entry: Entry): Eviction {
  return { operator: OPERATOR_ID, ...shown(cell, entry) };
}

function shown({ state, key }: Cell, { slot, value, expires }: Entry): StateEntry {
  return {
    state: shortened(state.name),
    key: showData(key.data),
    value: isMapState(state.name) ? shortened(`${showData(slot.data)} => ${showData(value)}`) : showData(value),
    ...(Number.isFinite(expires) && { expires }),
  };
}

function earliest(timers: Timers, clock: Pick<PendingTimer, 'processingTime'>): PendingTimer[] {
  const first: PendingTimer[] = [];
  for (const { time, key } of timers) {
    if (first.push({ time, key: showData(key.data), ...clock }) === SHOWN_ENTRIES) break;
  }
  return first;
}
