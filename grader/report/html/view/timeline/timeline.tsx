import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Timeline, TimelineStep } from '../../../../checks/finding.ts';
import { MAX_TIMELINE_STEPS } from '../../../limits.ts';
import { CommonDay } from '../values.tsx';
import { Events } from './events.tsx';
import { type FindOrigin, OriginNote, useOrigin } from './origin.tsx';
import { PlanPicture } from './plan.tsx';
import { Results } from './results.tsx';
import { States } from './states.tsx';
import { TimeAxis } from './time-axis.tsx';

const PLAY_MILLISECONDS = 1400;

interface Props {
  readonly timeline: Timeline;
  /** The event to open at, where no change is marked as wrong. */
  readonly start?: TimelineStep['event'];
  /** Given where there is an engine to ask. */
  readonly findOrigin?: FindOrigin;
}

/** A replay to step through. Step 0 is before any input, and step n is after `timeline.steps[n - 1]`. */
export function TimelineView({ timeline, start, findOrigin }: Props): VNode {
  const { steps, plan } = timeline;
  const [moved, setMoved] = useState<number>();
  const [playing, setPlaying] = useState(false);
  const step = Math.min(moved ?? openingStep(steps, start), steps.length);
  const goTo = (to: number): void => setMoved(Math.max(0, Math.min(steps.length, to)));
  const { origin, pick } = useOrigin(timeline, findOrigin);
  const day = useMemo(() => commonDay(steps), [steps]);

  useEffect(() => {
    if (playing && step === steps.length) setPlaying(false);
    const timer = playing ? setTimeout(() => setMoved(step + 1), PLAY_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, step, steps.length]);

  const play = (): void => {
    if (!playing && step === steps.length) goTo(1);
    setPlaying(!playing);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: steps.length }[event.key];
    if (to === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    goTo(to);
  };

  // A long scenario is drawn one stretch at a time.
  const from = Math.floor(Math.max(0, step - 1) / MAX_TIMELINE_STEPS) * MAX_TIMELINE_STEPS;
  const stretch = { steps, from, to: Math.min(steps.length, from + MAX_TIMELINE_STEPS), step, onStep: goTo };
  const label = labelOf(steps[step - 1]);
  return (
    <CommonDay.Provider value={day}>
      <section class="timeline" aria-label={`Replay of ${timeline.scenario}`} onKeyDown={onKeyDown}>
        <div class="controls">
          <button type="button" onClick={() => goTo(step - 1)}>
            ← Back
          </button>
          <button type="button" onClick={() => goTo(step + 1)}>
            Next →
          </button>
          <button type="button" onClick={play}>
            {playing ? 'Pause' : 'Play'}
          </button>
          <input
            type="range"
            min={0}
            max={steps.length}
            value={step}
            aria-label="Event"
            aria-valuetext={label}
            onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
          />
          <output aria-live="polite">{label}</output>
        </div>
        <div class={plan ? 'views with-plan' : 'views'}>
          <div class="happened">
            <Events {...stretch} origin={origin} onPick={pick} />
            <p class="legend">
              {Object.entries(timeline.tables).map(([name, columns]) => (
                <code key={name}>
                  {name}({columns.join(', ')}){' '}
                </code>
              ))}
              {day && `Times are on ${day}.`}
            </p>
            <TimeAxis {...stretch} />
          </div>
          {plan && (
            <div class="inside">
              <PlanPicture plan={plan} step={steps[step - 1]} />
              <States plan={plan} step={steps[step - 1]} before={steps[step - 2]} />
            </div>
          )}
          <div class="results">
            <Results timeline={timeline} step={step} origin={origin} onPick={pick} />
            {pick && <OriginNote steps={steps} origin={origin} />}
          </div>
        </div>
      </section>
    </CommonDay.Provider>
  );
}

function openingStep(steps: readonly TimelineStep[], start: Props['start']): number {
  return steps.findIndex(({ wrong }) => wrong) + 1 || steps.findIndex(({ event }) => event === start) + 1 || 1;
}

function labelOf(step: TimelineStep | undefined): string {
  if (!step) return 'Before any input';
  return step.event === 'end' ? 'End of input' : `After event ${step.event}`;
}

function commonDay(steps: readonly TimelineStep[]): string | undefined {
  const days = new Set(JSON.stringify(steps.map(({ input }) => input)).match(/\d{4}-\d\d-\d\d(?= \d\d:)/g));
  return days.size === 1 ? [...days][0] : undefined;
}
