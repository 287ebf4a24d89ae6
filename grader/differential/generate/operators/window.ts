import { aggregates } from '../aggregates.ts';
import { predicate } from '../expressions.ts';
import {
  type Context,
  clause,
  derive,
  eventTime,
  type Field,
  groupable,
  names,
  type Operator,
  plain,
  type Relation,
  selectList,
  type Term,
  termOf,
  values,
  withRole,
} from '../relation.ts';
import { dialects, flinkOnly, minutes, type Sql, sql } from '../sql.ts';
import { firstRows, ordering, timeOrdering } from './rank.ts';

/** Sizes are in minutes. */
export interface Window {
  readonly kind: 'TUMBLE' | 'HOP' | 'CUMULATE' | 'SESSION';
  readonly step: number;
  readonly size: number;
}

const START: Field = { name: 'window_start', type: 'time', role: 'window-start' };
const END: Field = { name: 'window_end', type: 'time', role: 'window-end' };
const TIME: Field = { name: 'window_time', type: 'time', role: 'rowtime' };

export function anyWindow({ dice }: Context, sessions: boolean): Window {
  const kind = dice.pick(['TUMBLE', 'TUMBLE', 'HOP', 'CUMULATE', sessions ? 'SESSION' : 'TUMBLE'] as const);
  const step = dice.pick([5, 10, 20]);
  return { kind, step, size: kind === 'HOP' || kind === 'CUMULATE' ? step * dice.pick([2, 3]) : step };
}

/** A window table function, for a FROM clause. */
function windowed(context: Context, input: Relation, window: Window, keys: readonly Field[] = []): Sql | undefined {
  const time = eventTime(input, context);
  if (!time || input.fields.some(({ name }) => name.startsWith('window_'))) return undefined;
  const { dice } = context;
  const { kind, step, size } = window;
  const table = context.named(input);
  const sizes = (step === size ? [size] : [step, size]).map(minutes);
  const partition = kind === 'SESSION' && keys.length > 0 ? ` PARTITION BY (${names(keys).join(', ')})` : '';
  const args = [`TABLE ${table.flink}${partition}`, `DESCRIPTOR(${time.name})`, ...sizes];
  const labels = [
    'DATA',
    'TIMECOL',
    ...{ TUMBLE: ['SIZE'], HOP: ['SLIDE', 'SIZE'], CUMULATE: ['STEP', 'SIZE'], SESSION: ['GAP'] }[kind],
  ];
  const call = `${kind}(${(dice.chance(15) ? args.map((arg, i) => `${labels[i]} => ${arg}`) : args).join(', ')})`;
  return dialects(dice.chance(70) ? `TABLE(${call})` : call, batchWindows(table, time.name, window));
}

function batchWindows(table: Sql, time: string, { kind, step, size }: Window): Sql | undefined {
  if (kind === 'SESSION') return undefined;
  const floor = (unit: number): string => `time_bucket(${minutes(unit)}, ${time}, TIMESTAMP '1970-01-01')`;
  const start = kind === 'CUMULATE' ? floor(size) : `${floor(step)} - nth * ${minutes(step)}`;
  const end = kind === 'CUMULATE' ? `${start} + (nth + 1) * ${minutes(step)}` : `${start} + ${minutes(size)}`;
  return sql`(SELECT * EXCLUDE (nth), ${start} AS window_start, ${end} AS window_end, ${end} - INTERVAL 1 MILLISECOND AS window_time FROM ${table}, range(${size / step}) r(nth) WHERE ${time} < ${end})`;
}

/** Each row with its windows. */
export function assignWindows(context: Context, input: Relation, window: Window): Relation | undefined {
  const from = windowed(context, input, window);
  if (!from) return undefined;
  const { items, fields } = selectList(context, [
    ...values(input)
      .filter((field) => field.role !== 'rowtime')
      .map(plain),
    START,
    END,
    TIME,
  ]);
  return derive([input], sql`SELECT ${items} FROM ${from}`, fields);
}

export function aggregateWindows(context: Context, input: Relation, window: Window): Relation | undefined {
  const { dice } = context;
  const keys = dice.chance(25) ? [] : dice.some(groupable(input), 2);
  const from = windowed(context, input, window, keys);
  if (!from) return undefined;
  const bounds = dice.chance(50) ? [START, END, TIME] : [START, END];
  const calls = aggregates(dice, input, { ordered: window.kind === 'TUMBLE', filter: true });
  const { items, fields } = selectList(context, [
    ...(dice.chance(50) ? bounds.map(termOf) : bounds),
    ...keys,
    ...calls,
  ]);
  const where = clause(
    'WHERE',
    dice.extra(20) ? [predicate(dice, groupable(input).length > 0 ? groupable(input) : [START])] : [],
  );
  const having = dice.extra(15) ? ' HAVING COUNT(*) > 1' : '';
  const query = sql`SELECT ${items} FROM ${from}${where} GROUP BY ${names([...bounds, ...keys]).join(', ')}${having}`;
  return derive([input], query, fields, { updating: false, shuffles: true });
}

export const windowAggregate: Operator = (input, context) => aggregateWindows(context, input, anyWindow(context, true));

export const windowAssign: Operator = (input, context) => assignWindows(context, input, anyWindow(context, false));

export const windowTopN: Operator = (input, context) => {
  const { dice } = context;
  const ranked = withRole(input, 'window-start') ? input : dice.pick([windowAggregate, windowAssign])(input, context);
  const bounds = ranked?.fields.filter(({ role }) => role === 'window-start' || role === 'window-end') ?? [];
  if (!ranked || bounds.length !== 2) return undefined;
  const partition = [...bounds, ...(dice.chance(40) ? dice.some(groupable(ranked), 1) : [])];
  const { query, fields } = firstRows(context, ranked, partition, ordering(dice, ranked), dice.pick([1, 2]));
  return derive([ranked], query, fields, { shuffles: true });
};

export const windowDeduplicate: Operator = (input, context) => {
  const { dice } = context;
  const [time, from] = [eventTime(input, context), windowed(context, input, anyWindow(context, false))];
  if (!time || !from || input.shuffled) return undefined;
  const rows = derive([input], sql`SELECT * FROM ${from}`, [...values(input), START, END]);
  const order = timeOrdering(input, time, dice.pick(['ASC', 'DESC']));
  const { query, fields } = firstRows(context, rows, [START, END, ...dice.some(groupable(input), 1)], order, 1);
  return derive([rows], query, fields.map(plain), { shuffles: true });
};

/** The older syntax: `GROUP BY TUMBLE(time, size)`. */
export const groupWindow: Operator = (input, context) => {
  const { dice } = context;
  const time = withRole(input, 'rowtime') ?? eventTime(input, context);
  const window = anyWindow(context, true);
  if (!time || window.kind === 'CUMULATE') return undefined;
  const args = [time.name, ...(window.kind === 'HOP' ? [window.step, window.size] : [window.size]).map(minutes)].join(
    ', ',
  );
  const bound = (suffix: string): Term => ({ type: 'time', sql: sql`${window.kind}_${suffix}(${args})` });
  const bounds = [
    bound(dice.pick(['START', 'END'])),
    ...(dice.chance(40) ? [{ ...bound('ROWTIME'), role: 'rowtime' } as const] : []),
  ];
  const keys = dice.chance(25) ? [] : dice.some(groupable(input), 1);
  const { items, fields } = selectList(context, [...bounds, ...keys, ...aggregates(dice, input, { filter: true })]);
  const query = sql`SELECT ${items} FROM ${context.from(input)} GROUP BY ${[`${window.kind}(${args})`, ...names(keys)].join(', ')}`;
  return derive([input], flinkOnly(query), fields, { updating: false, shuffles: true });
};
