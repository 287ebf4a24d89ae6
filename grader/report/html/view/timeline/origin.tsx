// Where an output row came from.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Timeline, TimelineStep } from '../../../../checks/finding.ts';
import { Prose } from '../prose.tsx';
import { Input, Tuple } from '../values.tsx';

/** One change of a timeline. `step` counts from 1, and `change` from 0. */
export interface ChangeAt {
  readonly step: number;
  readonly change: number;
}

/** Gives the numbers of the events. */
export type FindOrigin = (at: ChangeAt) => Promise<readonly number[]>;

export interface Origin extends ChangeAt {
  /** Absent until they are known. */
  readonly events?: readonly number[];
  readonly problem?: string;
}

export interface Picking {
  readonly origin?: Origin;
  readonly onPick?: (at: ChangeAt) => void;
}

/** Picking the same change again lets go of it. */
export function useOrigin(timeline: Timeline, find?: FindOrigin): { origin?: Origin; pick?: Picking['onPick'] } {
  const [origin, setOrigin] = useState<Origin>();
  useEffect(() => setOrigin(undefined), [timeline]);
  if (!find) return {};
  const pick = (at: ChangeAt): void => {
    if (isPicked(origin, at)) {
      setOrigin(undefined);
      return;
    }
    const settle = (found: Omit<Origin, keyof ChangeAt>): void =>
      setOrigin((current) => (current === at ? { ...at, ...found } : current));
    setOrigin(at);
    find(at).then(
      (events) => settle({ events }),
      ({ message }: Error) => settle({ problem: message }),
    );
  };
  return { origin, pick };
}

export function isPicked(origin: Origin | undefined, { step, change }: ChangeAt): boolean {
  return origin?.step === step && origin.change === change;
}

export function OriginNote({ steps, origin }: { steps: readonly TimelineStep[]; origin?: Origin }): VNode {
  const row = origin && steps[origin.step - 1]?.changes[origin.change]?.row;
  if (!origin || !row) return <p class="legend">Click a row of your result to see the input rows that it came from.</p>;
  const { events, problem = 'Looking…' } = origin;
  return (
    <div class="origin" role="status">
      <span class="data">
        <Tuple row={row} />
      </span>{' '}
      {events?.length === 0 ? 'needs no input row.' : 'came from:'}
      {!events && (
        <p>
          <Prose text={problem} />
        </p>
      )}
      <ol class="data">
        {events?.map((event) => (
          <li key={event} value={event}>
            <Input event={steps[event - 1]?.input} />
          </li>
        ))}
      </ol>
    </div>
  );
}
