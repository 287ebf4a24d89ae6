import { aggregates } from '../aggregates.ts';
import {
  clause,
  derive,
  eventTime,
  groupable,
  names,
  type Operator,
  plain,
  selectList,
  type Term,
  values,
  withRole,
} from '../relation.ts';
import { flinkOnly, minutes, sql } from '../sql.ts';
import { timeOrdering } from './rank.ts';

export const over: Operator = (input, context) => {
  const { dice } = context;
  const proctime = !input.updating && !input.shuffled && dice.chance(20) ? withRole(input, 'proctime') : undefined;
  const time = proctime ?? eventTime(input, context);
  if (!time) return undefined;
  const byRows = proctime !== undefined || (!input.shuffled && dice.chance(45));
  const frame = byRows
    ? ` ROWS BETWEEN ${dice.pick(['1', '2', 'UNBOUNDED'])} PRECEDING AND CURRENT ROW`
    : dice.pick(['', ` RANGE BETWEEN ${minutes(dice.pick([5, 10, 30]))} PRECEDING AND CURRENT ROW`]);
  const partition = clause('PARTITION BY', dice.chance(80) ? names(dice.some(groupable(input), 1)) : []);
  const order = byRows ? timeOrdering(input, time, 'ASC') : time.name;
  const window = sql`(${partition} ORDER BY ${order}${frame})`;
  const named = dice.chance(25);
  const calls = aggregates(dice, input, { ordered: byRows }).map((call): Term => {
    const text = sql`${call.sql} OVER ${named ? 'w' : window}`;
    return { ...call, sql: call.sql.flink.startsWith('AVG') ? flinkOnly(text) : text };
  });
  if (!input.shuffled && dice.extra(25)) {
    const { name, type } = dice.pick(values(input));
    const lag = `LAG(${name}${dice.pick(['', ', 2'])})`;
    if (frame === '' && !named) calls.push({ type, sql: flinkOnly(sql`${lag} OVER ${window}`) });
  }
  const kept = input.fields.filter((field) => field === time || dice.chance(60));
  const { items, fields } = selectList(context, [
    ...kept.map((field) =>
      field === time ? field : field.role === 'proctime' || field.role === 'rowtime' ? field : plain(field),
    ),
    ...calls,
  ]);
  const query = sql`SELECT ${items} FROM ${context.from(input)}${clause('WINDOW w AS', named ? [window] : [])}`;
  return derive([input], query, fields, { shuffles: !proctime });
};
