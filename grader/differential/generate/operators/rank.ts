import type { Dice } from '../dice.ts';
import {
  type Context,
  clause,
  columnList,
  derive,
  eventTime,
  type Field,
  groupable,
  isNested,
  names,
  type Operator,
  plain,
  type Relation,
  sortable,
  values,
  withRole,
} from '../relation.ts';
import { dialects, flinkOnly, list, type Sql, sql } from '../sql.ts';

/** Ties go by arrival, which neither DuckDB nor a shuffled input has. So those get an order without ties. */
export function ordering(dice: Dice, input: Relation): Sql {
  const first = dice.some(
    sortable(input).filter((field) => field.role !== 'rowtime'),
    2,
  );
  const total = input.shuffled || first.length === 0 || dice.chance(40);
  const rest = total ? sortable(input).filter((field) => !first.includes(field)) : [];
  const order = list(
    [...first, ...rest].map(({ name }) =>
      dice.chance(60) ? dialects(`${name} DESC`, `${name} DESC NULLS LAST`) : dialects(name, `${name} NULLS FIRST`),
    ),
  );
  // DuckDB puts a NULL inside a nested value last.
  return total && !input.fields.some(({ type }) => isNested(type)) ? order : flinkOnly(order);
}

/** By time, and for DuckDB then by arrival. */
export function timeOrdering(input: Relation, time: Field, direction: string): Sql {
  const arrival = withRole(input, 'arrival');
  const timed = time.role === 'proctime' ? '' : `${time.name} ${direction}, `;
  return dialects(`${time.name} ${direction}`, arrival && `${timed}${arrival.name} ${direction}`);
}

/** The first rows of each partition, in one of the ways that people write it. */
export function firstRows(
  context: Context,
  input: Relation,
  partition: readonly Field[],
  order: Sql,
  count: number,
): { query: Sql; fields: readonly Field[] } {
  const { dice } = context;
  const rank = context.freshName('rn');
  const number = sql`ROW_NUMBER() OVER (${clause('PARTITION BY', names(partition))} ORDER BY ${order})`;
  const test =
    count === 1
      ? dice.pick(['= 1', '= 1', '<= 1', '< 2'])
      : dice.pick([`<= ${count}`, `<= ${count}`, `< ${count + 1}`, `= ${count}`]);
  const from = context.from(input);
  const kept = input.fields.filter((field) => field.role !== undefined || partition.includes(field) || dice.chance(80));
  const fields = values({ fields: kept }).length > 0 ? kept : input.fields;
  if (dice.chance(8))
    return { fields, query: sql`SELECT ${columnList(fields)} FROM ${from} QUALIFY ${number} ${test}` };
  const shown: readonly Field[] = dice.chance(count === 1 ? 12 : 50)
    ? [...fields, { name: rank, type: 'bigint' }]
    : fields;
  return {
    fields: shown,
    query: sql`SELECT ${columnList(shown)} FROM (SELECT *, ${number} AS ${rank} FROM ${from}) WHERE ${rank} ${test}`,
  };
}

export const topN: Operator = (input, context) => {
  const { dice } = context;
  if (withRole(input, 'window-start')) return undefined;
  const partition = dice.chance(25) ? [] : dice.some(groupable(input), 1);
  const { query, fields } = firstRows(context, input, partition, ordering(dice, input), dice.pick([1, 2, 2, 3]));
  const untimed = fields.map((field) => (field.role === 'proctime' ? field : plain(field)));
  return derive([input], query, untimed, { updating: true, orderSensitive: true });
};

export const deduplicate: Operator = (input, context) => {
  const { dice } = context;
  const time = (dice.chance(30) && withRole(input, 'proctime')) || eventTime(input, context);
  const partition = dice.some(groupable(input), 2);
  if (!time || input.shuffled || partition.length === 0) return undefined;
  const last = dice.chance(65);
  const { query, fields } = firstRows(context, input, partition, timeOrdering(input, time, last ? 'DESC' : 'ASC'), 1);
  // First rows by event time wait for their timers.
  const traits = { updating: last, key: names(partition), shuffles: !last && time.role === 'rowtime' };
  return derive(
    [input],
    query,
    fields.map((field) => (field.role === 'arrival' ? plain(field) : field)),
    traits,
  );
};

export const orderAndLimit: Operator = (input, context) => {
  const { dice } = context;
  const fields = values(input).map(plain);
  const select = sql`SELECT ${columnList(fields)} FROM ${context.from(input)}`;
  // Flink 2.2.0 cannot read back a view that ends in ORDER BY, which would waste the rest of the query.
  const wrapped = (query: Sql): Sql => (dice.chance(90) ? sql`SELECT * FROM (${query})` : query);
  const time = eventTime(input, context);
  if (time && !input.shuffled && dice.chance(25))
    return derive([input], wrapped(sql`${select} ORDER BY ${time.name}`), fields);
  const limit = `LIMIT ${dice.pick([1, 2, 3])}${dice.extra(20) ? ' OFFSET 1' : ''}`;
  if (!input.shuffled && dice.chance(20)) return derive([input], flinkOnly(sql`${select} ${limit}`), fields);
  const query = wrapped(sql`${select} ORDER BY ${ordering(dice, input)} ${limit}`);
  return derive([input], query, fields, { updating: true, orderSensitive: true });
};
