// In a class, many answers have one plan. Each still goes through every check, but a replay that such a plan has had
// before is not run again.
import type { Cost } from '../model/budget.ts';
import type { ReplayOptions } from '../model/engine.ts';
import { eventsKey } from '../model/events-key.ts';
import { Recent } from '../model/recent.ts';
import type { InputEvent, Table } from '../model/table.ts';
import type { StateSample, Trace } from '../model/trace.ts';
import { fingerprintOf } from '../sql/plan/fingerprint.ts';
import { nodesOf, stateName } from '../sql/plan/node.ts';
import type { Query } from './replay.ts';
import { weightOf } from './runtime/meter.ts';
import { total } from './runtime/operator.ts';

interface Replayed extends Pick<Trace, 'steps' | 'state'> {
  readonly cost: Cost;
  /** Whether `until` ended it, at its last sample. */
  readonly stopped: boolean;
}

type Replay = (events: readonly InputEvent[], options: ReplayOptions) => Trace;

/** What one exercise may keep, and what a step or a change weighs beside its values. A unit is about 8 bytes. */
const [SHARED_WEIGHT, OBJECT_WEIGHT] = [10_000_000, 12];

const stores = new WeakMap<readonly Table[], Recent<Replayed>>();

/** From now on, the queries on these tables share their replays. */
export function shareReplaysOn(tables: readonly Table[]): void {
  if (!stores.has(tables)) stores.set(tables, new Recent(SHARED_WEIGHT));
}

/** Gives what `replay` gives, and takes as much from the budget. A replay that throws is never kept. */
export function shared({ plan, tables, budget }: Query, replay: Replay): Replay {
  const store = stores.get(tables);
  if (!store) return replay;
  const fingerprint = fingerprintOf(plan);
  // Of all that a replay gives, only these name a line.
  const stateNames = plan.roots.flatMap(nodesOf).map(stateName).join();
  return (events, options) => {
    const { measureStateAfter, until, inspect } = options;
    if (inspect) return replay(events, options);
    const measured = measureStateAfter ? `${stateNames} ${measureStateAfter}` : '';
    const key = `${fingerprint} ${budget.left} ${eventsKey(events)} ${measured}`;
    const known = store.get(key);
    if (known && budget.affords(known.cost) && endsAlike(known, until)) {
      budget.pay(known.cost);
      return { ...plan.outline, engine: 'reference', steps: known.steps, state: known.state };
    }
    let stopped = false;
    const noted = (samples: readonly StateSample[]): boolean => {
      stopped = until?.(samples) ?? false;
      return stopped;
    };
    const { value: trace, cost } = budget.costOf(() => replay(events, { ...options, until: noted }));
    const { steps, state } = trace;
    const weight = total(
      steps,
      ({ changes }) => OBJECT_WEIGHT + total(changes, ({ row }) => OBJECT_WEIGHT + weightOf(row)),
    );
    if (weight < SHARED_WEIGHT / 4) store.set(key, { steps, state, cost, stopped }, weight);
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
