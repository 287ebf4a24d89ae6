// A window of another kind, length or alignment than the batch model's periods.
import { DAY, formatDuration } from '../../model/time.ts';
import type { Edit, QueryText, Span } from '../../sql/syntax/query-text.ts';
import { insertion, type Mend } from '../mend.ts';
import { type Operator, operators } from '../plan.ts';
import type { Failure } from '../rule.ts';
import { intervalOf } from '../words.ts';

type Kind = Operator<'window-aggregate'>['window'];

interface Shape {
  readonly window: Kind;
  readonly size: number;
  readonly step?: number | undefined;
  readonly offset?: number;
  readonly partition?: readonly string[];
}

const WINDOW_CALL = /^(TUMBLE|HOP|CUMULATE|SESSION)(_START|_END|_ROWTIME)?$/;

const ZONE_KEY = 'table.local-time-zone';

const BEHAVIOUR: Readonly<Record<Kind, string>> = {
  tumble: 'lie end to end at fixed times, so each row is in exactly one',
  hop: 'all have the same length and overlap, so each row is in several',
  cumulate: 'keep their start and grow step by step, and then start afresh',
  session: 'start with a row, and last until the rows pause',
};

export function otherWindow(query: QueryText, failure: Failure): Mend[] {
  const [own, ...others] = operators(failure, 'window-aggregate');
  if (!own || others.length > 0) return [];
  const { window, size, step } = own;
  const name = window.toUpperCase();
  const keys = own.keys.flatMap(({ origin }) => origin?.column ?? []);
  const mend = (code: string, message: string, shape: Shape): Mend => ({ code, message, edits: reshape(query, shape) });
  const { durations } = failure.model;
  const mends: Mend[] = [];

  if (step !== undefined && step > size) {
    const message = `${name} takes its slide first and its size second. So your windows are ${formatDuration(size)} long and start every ${formatDuration(step)}, and the rows between them are in none.`;
    mends.push(mend('slide-and-size-swapped', message, { window, size: step, step: size }));
  }
  for (const shape of shapesFrom(durations, keys).filter((other) => !sameShape(other, own))) {
    mends.push(
      shape.window === window
        ? mend(
            'wrong-window-size',
            `Your windows ${lengthOf(own)}, and the batch model's periods ${lengthOf(shape)}.`,
            shape,
          )
        : mend(
            'wrong-kind-of-window',
            `${name} windows ${BEHAVIOUR[window]}. The batch model's periods ${BEHAVIOUR[shape.window]}.`,
            shape,
          ),
    );
  }
  return window === 'session' ? mends : [...otherOffsets(query, own, durations), ...mends];
}

function otherOffsets(query: QueryText, shape: Shape, durations: readonly number[]): Mend[] {
  const period = shape.window === 'hop' ? (shape.step ?? shape.size) : shape.size;
  const shifted = callsIn(query).some(({ intervals }) => intervals.length > (shape.step === undefined ? 1 : 2));
  const offsets = durations.filter((duration) => duration < period).flatMap((offset) => [offset, period - offset]);
  // 1 January 1970 was a Thursday.
  if (period === 7 * DAY) offsets.push(4 * DAY, 3 * DAY);
  return [...(shifted ? [0] : []), ...offsets].map((offset) => {
    const wanted = offset === 0 ? 'are not moved' : `are moved from there by an offset of ${formatDuration(offset)}`;
    const message = `Windows line up with midnight UTC${period > DAY ? ' on Thursday, 1 January 1970, the epoch' : ''}${shifted ? ', and the last interval of yours moves them' : ''}. The batch model's periods ${wanted}.`;
    return { code: 'wrong-window-offset', message, edits: reshape(query, { ...shape, offset }) };
  });
}

/** A query in UTC, or at a fixed offset from it, where the batch model goes by a place's own clocks. */
export function otherTimeZone(query: QueryText, failure: Failure): Mend[] {
  const zone = failure.model.texts.find((text) => /^[A-Z]\w+\/[\w/+-]+$/.test(text));
  const set = failure.trace.plan?.settings[ZONE_KEY];
  if (zone === undefined || zone === set) return [];
  const window = operators(failure, 'window-aggregate').at(-1);
  const shifted = window && callsIn(query).some(({ intervals }) => intervals.length > (window.step ? 2 : 1));
  const from = query.tokens.findIndex(({ text }) => text.includes(ZONE_KEY));
  const edits = [
    ...(shifted ? reshape(query, window) : []),
    from < 0
      ? insertion(query, -1, `SET '${ZONE_KEY}' = '${zone}';`)
      : query.replace({ from: from + 2, to: from + 3 }, `'${zone}'`),
  ];
  const fixed = set !== undefined && /^(Etc\/)?(UTC|GMT)?[+-]\d/.test(set);
  if (shifted || fixed) {
    const yours = fixed ? `The zone ${set}` : "A window's offset";
    const message = `${yours} is the same all year. The clocks of ${zone} are not: when they change, midnight moves, and that day is an hour shorter or longer.`;
    return [{ code: 'fixed-offset-for-time-zone', message, edits }];
  }
  const misspelt = Object.keys(failure.trace.plan?.settings ?? {}).find(
    (key) => key !== ZONE_KEY && /time.?zone/i.test(key),
  );
  const note =
    misspelt && set === undefined ? ` Flink accepts any key without a word: compare ${misspelt} with ${ZONE_KEY}.` : '';
  const message = `The query's time zone is ${set ?? 'UTC, since it sets none'}, so its days start at that zone's midnight. The batch model goes by the clocks of ${zone}.${note}`;
  return [{ code: 'wrong-time-zone', message, edits }];
}

/** Where a window's bound stands inside an expression, the result's values do not show which one it is. */
export function otherBound(query: QueryText): Mend[] {
  return query.tokens.flatMap((_, from) => {
    const [, window, own = ''] = /^(WINDOW|TUMBLE|HOP|SESSION)_(START|END)$/.exec(query.word(from)) ?? [];
    if (!window) return [];
    const [yours, wanted] = own === 'END' ? ['end', 'start'] : ['start', 'end'];
    const message = `The query takes the ${yours} of each window, where the batch model goes by the ${wanted}.`;
    const edit = query.replace({ from, to: from + 1 }, `${window.toLowerCase()}_${wanted}`);
    return { code: `window-${yours}-for-${wanted}`, message, edits: [edit] };
  });
}

function shapesFrom(durations: readonly number[], partition: readonly string[]): Shape[] {
  const steps = (size: number): number[] => durations.filter((step) => step < size && size % step === 0);
  return durations.flatMap((size): Shape[] => [
    { window: 'tumble', size },
    { window: 'session', size, partition },
    ...steps(size).flatMap((step) => (['hop', 'cumulate'] as const).map((window) => ({ window, size, step }))),
  ]);
}

function sameShape(a: Shape, b: Shape): boolean {
  return a.window === b.window && a.size === b.size && a.step === b.step;
}

function lengthOf({ window, size, step }: Shape): string {
  if (window === 'session') return `end after a pause of ${formatDuration(size)}`;
  const length = `are ${window === 'cumulate' ? 'up to ' : ''}${formatDuration(size)} long`;
  return step === undefined ? length : `${length} and end every ${formatDuration(step)}`;
}

/** The window in FROM, or that of GROUP BY with the calls that repeat it, such as TUMBLE_START. */
function callsIn(query: QueryText): { call: Span; suffix: string; leading: Span[]; intervals: Span[] }[] {
  return query.tokens.flatMap((_, from) => {
    const [, name, suffix = ''] = WINDOW_CALL.exec(query.word(from)) ?? [];
    if (!name || query.word(from + 1) !== '(') return [];
    const inner = query.inside(from + 1);
    const items = query
      .items(inner)
      .map((item) => (query.word(item.from + 1) === '=>' ? { ...item, from: item.from + 2 } : item));
    const first = items.findIndex((item) => query.word(item.from) === 'INTERVAL');
    return first < 1
      ? []
      : { call: { from, to: inner.to + 1 }, suffix, leading: items.slice(0, first), intervals: items.slice(first) };
  });
}

function reshape(query: QueryText, { window, size, step, offset, partition = [] }: Shape): Edit[] {
  const intervals = [step, size, offset].flatMap((duration) => (duration ? intervalOf(duration) : []));
  return callsIn(query).map(({ call, suffix, leading }) => {
    const sources = leading.map((item) => query.source(item));
    const [data = '', time] = [sources[0]?.replace(/ PARTITION BY [^()]*(\([^()]*\)?)?$/i, ''), sources.at(-1)];
    const keys = partition.length > 0 ? ` PARTITION BY (${partition.map((key) => `\`${key}\``).join(', ')})` : '';
    const start = leading.length > 1 ? [data + keys, time] : [data];
    return query.replace(call, `${window.toUpperCase()}${suffix}(${[...start, ...intervals].join(', ')})`);
  });
}
