import type { VNode } from 'preact';
import type { JsonRow, TimelineStep } from '../../../../checks/finding.ts';
import { count } from '../../../../checks/show.ts';
import { adds } from '../../../../model/change.ts';
import { sameJson } from '../../../../model/format.ts';
import { useFollow } from '../scroll.ts';
import { Change, Headings, Input, More, Text, Tuple } from '../values.tsx';
import { isPicked, type Picking } from './origin.tsx';

/** The steps from `from` up to `to`, counting from 0, of which `step` has just happened. */
export interface Stretch {
  readonly steps: readonly TimelineStep[];
  readonly from: number;
  readonly to: number;
  readonly step: number;
  readonly onStep: (step: number) => void;
}

export function Events({ steps, from, to, step, onStep, origin, onPick }: Stretch & Picking): VNode {
  const box = useFollow<HTMLDivElement>('[aria-current]', step);
  const timed = steps.some(({ event, watermarks }) => event !== 'end' && Object.keys(watermarks).length > 0);
  const rows = steps.slice(from, to).map((one, offset) => {
    const number = from + offset + 1;
    const classes = [number > step && 'later', origin?.events?.includes(number) && 'source'].filter(Boolean);
    return (
      <tr
        key={number}
        class={classes.join(' ')}
        data-event={one.event}
        aria-current={number === step ? 'step' : undefined}
        onClick={() => onStep(number)}
      >
        <th scope="row">{one.event}</th>
        <td class="input">
          <Input event={one.input} />
          <Losses {...one} />
        </td>
        {timed && (
          <td class="watermarks">
            <Watermarks step={one} before={steps[number - 2]} />
          </td>
        )}
        <td class="emitted">
          <Emitted step={one} number={number} origin={origin} onPick={onPick} />
        </td>
      </tr>
    );
  });
  return (
    <>
      {from > 0 && <p class="more">{count(from, 'earlier event')}: step back to see them</p>}
      <div class="events scroll" ref={box}>
        <table class="data">
          <thead>
            <tr>
              <Headings names={['#', 'Input', ...(timed ? ['Watermark'] : []), 'Emitted']} />
            </tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      </div>
      {to < steps.length && <p class="more">{count(steps.length - to, 'more event')}: step on to see them</p>}
    </>
  );
}

/** Only those that moved. */
function Watermarks({ step, before }: { step: TimelineStep; before?: TimelineStep }): VNode {
  if (step.event === 'end') return <div>final</div>;
  const moved = Object.entries(step.watermarks).filter(([table, time]) => before?.watermarks[table] !== time);
  return (
    <>
      {moved.map(([table, time]) => (
        <div key={table}>
          {table} <Text text={time} />
        </div>
      ))}
    </>
  );
}

function Losses({ input, dropped = [], evicted = [], omittedEvictions }: TimelineStep): VNode {
  const isInput = (row: JsonRow): boolean => !!input && 'row' in input && sameJson(row, input.row);
  return (
    <>
      {dropped.map(({ row, watermark }, index) => (
        <div key={index} class="loss">
          <b>dropped as late</b> {!isInput(row) && <Tuple row={row} />} at the watermark <Text text={watermark} />
        </div>
      ))}
      {evicted.map(({ state, key, value }, index) => (
        <div key={index} class="loss">
          <b>evicted by TTL</b> from {state}: <Text text={key ? `${key} → ${value}` : value} />
        </div>
      ))}
      <More number={omittedEvictions} noun="eviction" />
    </>
  );
}

function Emitted({ step, number, origin, onPick }: { step: TimelineStep; number: number } & Picking): VNode {
  const { changes, omitted, logs = [], wrong = [] } = step;
  const unplaced = wrong.filter(({ change }) => change === undefined || change >= changes.length);
  return (
    <>
      {changes.map((change, index) => {
        const at = { step: number, change: index };
        const fault = wrong.find((one) => one.change === index);
        return (
          <div key={index} class={fault && 'wrong'}>
            {onPick && adds(change.kind) ? (
              <button type="button" class="pick" aria-pressed={isPicked(origin, at)} onClick={() => onPick(at)}>
                <Change {...change} />
              </button>
            ) : (
              <Change {...change} />
            )}
            {fault && <Expected text={fault.expected} />}
          </div>
        );
      })}
      <More number={omitted} noun="change" />
      {unplaced.map(({ expected }, index) => (
        <div key={index} class="wrong">
          <Expected text={expected} />
        </div>
      ))}
      {logs.map((line, index) => (
        <div key={index} class="log">
          log: {line}
        </div>
      ))}
    </>
  );
}

function Expected({ text }: { text: string }): VNode {
  return (
    <span class="expected">
      {' '}
      <b>✗ expected</b> <Text text={text} />
    </span>
  );
}
