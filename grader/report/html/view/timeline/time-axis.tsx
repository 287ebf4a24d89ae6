import type { VNode } from 'preact';
import type { TimelineStep } from '../../../../checks/finding.ts';
import { useFollow } from '../scroll.ts';
import type { Stretch } from './events.tsx';

/**
 * Each table's rows in event time, with all that its watermark has passed shaded. The times stand in order and not to
 * scale, since a millisecond and a year can both matter in one scenario.
 */
export function TimeAxis({ steps, from, to, step, onStep }: Stretch): VNode | null {
  const box = useFollow<HTMLDivElement>('[aria-current]', step);
  const shown = steps.slice(from, to).filter(({ event }) => event !== 'end');
  const watermarks = shown.flatMap((one) => Object.entries(one.watermarks));
  const tables = [...new Set(watermarks.map(([table]) => table))];
  if (tables.length === 0) return null;
  const times = [
    ...shown.flatMap(({ time }) => time ?? []),
    ...watermarks.map(([, time]) => time),
    ...shown.flatMap(timersOf),
  ];
  const ticks = [...new Set(times.filter((time) => /^\d{4}-/.test(time)))].sort();
  const now = steps[step - 1];
  const timers = now ? timersOf(now) : [];

  const lane = (table: string, tick: string): VNode => {
    const watermark = now?.watermarks[table];
    const passed = watermark !== undefined && (watermark === 'final' || tick <= watermark);
    const rows = shown.filter(({ time, input }) => time === tick && input && 'row' in input && input.table === table);
    return (
      <td key={tick} class={tick === watermark ? 'behind front' : passed ? 'behind' : undefined}>
        {rows.map(({ event, dropped }) => (
          <button
            type="button"
            key={event}
            tabIndex={-1}
            aria-current={event === step ? 'step' : undefined}
            class={Number(event) > step ? 'dot later' : dropped ? 'dot late' : 'dot'}
            title={`Event ${event}${dropped ? ', dropped as late' : ''}`}
            onClick={() => onStep(Number(event))}
          >
            {event}
          </button>
        ))}
      </td>
    );
  };
  return (
    <figure class="panel axis">
      <figcaption>
        Event time <span class="quiet">in order, not to scale. The watermark has passed what is shaded.</span>
      </figcaption>
      <div class="scroll" ref={box}>
        <table>
          <tbody>
            {tables.map((table) => (
              <tr key={table}>
                <th scope="row">{table}</th>
                {ticks.map((tick) => lane(table, tick))}
              </tr>
            ))}
            {shown.some((one) => timersOf(one).length > 0) && (
              <tr class="timers">
                <th scope="row">timers</th>
                {ticks.map((tick) => (
                  <td key={tick}>{timers.includes(tick) && '◆'}</td>
                ))}
              </tr>
            )}
          </tbody>
          <tfoot>
            <tr>
              <td />
              {ticks.map((tick, index) => (
                <Tick key={tick} time={tick} before={ticks[index - 1]} />
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
    </figure>
  );
}

function timersOf({ operators = [] }: TimelineStep): string[] {
  return operators.flatMap(({ timers }) => timers.filter((timer) => !timer.processingTime).map(({ time }) => time));
}

function Tick({ time, before }: { time: string; before?: string }): VNode {
  const [date = '', clock = ''] = time.split(' ');
  return (
    <th scope="col">
      {clock.replace(/(:00)?\.000$/, '')}
      {!before?.startsWith(date) && <div class="quiet">{date}</div>}
    </th>
  );
}
