import type { DrawnNode } from '../../checks/drawn-plan.ts';
import type { Timeline, TimelineStep } from '../../checks/finding.ts';
import type { JsonSnapshot } from '../../checks/inside.ts';
import { count, showValue } from '../../checks/show.ts';
import { oneLine } from '../printable.ts';
import { indent, type Style, stack, table } from './layout.ts';
import { legend, outputOf, showEvent, watermarksMoved, withoutCommonDay } from './timeline.ts';

/** A block for each event: what it emitted, and then what each operator holds, and waits for. */
export function stateLines(timeline: Timeline, style: Style): string[] {
  const { steps, plan = [] } = timeline;
  const { paint } = style;
  const { short, note } = withoutCommonDay(steps.map(({ input }) => (input ? showEvent(input) : '')));
  const block = (step: TimelineStep, index: number): string[] => {
    const moved = watermarksMoved(step, steps[index - 1]);
    const operators = (step.operators ?? []).flatMap((snapshot) => {
      const node = plan.find(({ id }) => id === snapshot.id);
      return node?.keeps ? operatorLines(node, snapshot, short, style) : [];
    });
    const heading = step.input ? `Event ${step.event}: ${showEvent(step.input)}` : 'End of input';
    const happened = [
      ...outputOf(step, Number.POSITIVE_INFINITY, style),
      ...(moved ? [paint.dim(`watermark: ${moved}`)] : []),
    ];
    return [paint.bold(short(heading)), ...indent([...happened.map(short), ...operators], 2)];
  };
  const stateless = plan.some(({ keeps }) => keeps) ? [] : ['No operator of this plan keeps any state.'];
  return stack([...steps.map(block), stateless, [...legend(timeline), ...note].map((line) => paint.dim(line))]);
}

function operatorLines(
  node: DrawnNode,
  snapshot: JsonSnapshot,
  short: (text: string) => string,
  { paint }: Style,
): string[] {
  const { id, watermark, entries, omittedEntries = 0, timers, omittedTimers = 0, waiting = [] } = snapshot;
  const safe = (text: string): string => short(oneLine(text));
  const more = (number: number, noun: string): string[] => (number > 0 ? [paint.dim(`… ${count(number, noun)}`)] : []);
  const held = entries.map(({ state, key, value, expires }, index) => [
    state === entries[index - 1]?.state ? '' : paint.dim(oneLine(state)),
    safe(key),
    safe(value),
    expires ? paint.dim(`expires ${showValue(expires)}`) : '',
  ]);
  const due = timers.map(({ time, key, processingTime }, index) => [
    index > 0 ? '' : paint.dim('timers'),
    safe(key),
    safe(showValue(time)) + (processingTime ? ' by the clock' : ''),
  ]);
  const rows = table([...held, ...due]);
  const about = [node.line && `line ${node.line}`, watermark && `watermark ${safe(showValue(watermark))}`].filter(
    Boolean,
  );
  const name = `#${id} ${node.operator}${about.length > 0 ? ` (${about.join(', ')})` : ''}`;
  return [
    `${name} ${rows.length > 0 ? 'holds:' : 'holds nothing'}`,
    ...indent(
      [
        ...rows.slice(0, held.length),
        ...more(omittedEntries, 'more value'),
        ...rows.slice(held.length),
        ...more(omittedTimers, 'more timer'),
        ...waiting.map((sentence) => paint.cyan(safe(sentence))),
      ],
      2,
    ),
  ];
}
