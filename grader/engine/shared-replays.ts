// In a class, many queries have one plan, and many operators differ only in their comments and types. Each still goes
// through every check, but a replay that has been run before is not run again.
import { total } from '../model/arrays.ts';
import type { Budget, Cost } from '../model/budget.ts';
import type { ReplayOptions } from '../model/engine.ts';
import { eventsKey } from '../model/events-key.ts';
import { Recent } from '../model/recent.ts';
import type { Events, Table } from '../model/table.ts';
import type { Outline, StateSample, Trace } from '../model/trace.ts';
import { weightOf } from './runtime/meter.ts';

interface Replayed extends Pick<Trace, 'columns' | 'steps' | 'state'> {
  readonly cost: Cost;
  /** Whether `until` ended it, at its last sample. */
  readonly stopped: boolean;
}

/** What decides an answer's replays, besides their input. */
export interface Identity {
  readonly fingerprint: string;
  /** Of all that a replay gives, only the names of a query's state say on which line something stands. */
  readonly stateNames?: string;
  /** The answer's own, for a trace that it takes from another. */
  readonly outline?: Outline;
}

/** Gives what `replay` gives, and takes as much from the budget. A replay that throws is never kept. */
export type Sharing = (events: Events, options: ReplayOptions, replay: (options: ReplayOptions) => Trace) => Trace;

/** What one exercise may keep, and what a step or a change weighs beside its values. A unit is about 8 bytes. */
const [SHARED_WEIGHT, OBJECT_WEIGHT] = [10_000_000, 12];

const stores = new WeakMap<readonly Table[], Recent<Replayed>>();

/** From now on, the answers on these tables share their replays. */
export function shareReplaysOn(tables: readonly Table[]): void {
  if (!stores.has(tables)) stores.set(tables, new Recent(SHARED_WEIGHT));
}

export function sharing(tables: readonly Table[], budget: Budget, identify: () => Identity): Sharing {
  const store = stores.get(tables);
  if (!store) return (_, options, replay) => replay(options);
  const { fingerprint, stateNames = '', outline } = identify();
  return (events, options, replay) => {
    const { measureStateAfter, restartAfter = [], until, inspect } = options;
    if (inspect) return replay(options);
    const measured = measureStateAfter ? `${stateNames} ${measureStateAfter}` : '';
    const key = `${fingerprint} ${budget.left} ${eventsKey(events)} restarts ${restartAfter} measured ${measured}`;
    const known = store.get(key);
    if (known && budget.affords(known.cost) && endsAlike(known, until)) {
      budget.pay(known.cost);
      return { columns: known.columns, ...outline, engine: 'reference', steps: known.steps, state: known.state };
    }
    let stopped = false;
    const noted = (samples: readonly StateSample[]): boolean => {
      stopped = until?.(samples) ?? false;
      return stopped;
    };
    const { value: trace, cost } = budget.costOf(() => replay({ ...options, until: noted }));
    const { columns, steps, state } = trace;
    const weight = total(
      steps,
      ({ changes, logs = [] }) =>
        OBJECT_WEIGHT + weightOf(logs) + total(changes, ({ row }) => OBJECT_WEIGHT + weightOf(row)),
    );
    if (weight < SHARED_WEIGHT / 4) store.set(key, { columns, steps, state, cost, stopped }, weight);
    return trace;
  };
}

function endsAlike({ state, stopped }: Replayed, until: ReplayOptions['until']): boolean {
  const samples: StateSample[] = [];
  for (const sample of state) {
    samples.push(sample);
    if (until?.(samples)) return stopped && samples.length === state.length;
  }
  return !stopped;
}
