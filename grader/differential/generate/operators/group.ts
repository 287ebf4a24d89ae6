import { aggregates } from '../aggregates.ts';
import { constant, expression, predicate } from '../expressions.ts';
import {
  clause,
  columnList,
  derive,
  groupable,
  isNested,
  names,
  type Operator,
  plain,
  selectList,
  values,
} from '../relation.ts';
import { sql } from '../sql.ts';

const GROUPED = { updating: true, orderSensitive: true };

export const groupBy: Operator = (input, context) => {
  const { dice } = context;
  const keys = dice.chance(12) ? [] : dice.some(groupable(input), 2);
  const drawn = keys.length > 0 && dice.extra(20) ? [expression(dice, input.fields)] : [];
  // Flink takes a ROW(…) anywhere in GROUP BY for a list of keys, and then misses its own key.
  const computed = drawn.filter(({ type }) => type !== 'row');
  const calls = aggregates(dice, input, { ordered: true, filter: true });
  const shown = dice.chance(12) ? keys.slice(1) : keys;
  const { items, fields } = selectList(context, [...shown, ...computed, ...calls]);
  const where = clause('WHERE', dice.extra(20) ? [predicate(dice, input.fields)] : []);
  const tested = dice.pick([{ type: 'bigint', sql: sql`COUNT(*)` } as const, ...calls]);
  const tests =
    dice.extra(25) && !isNested(tested.type)
      ? [sql`${tested.sql} ${dice.pick(['>', '>=', '<', '='])} ${constant(dice, tested.type)}`]
      : [];
  const grouping = clause('GROUP BY', [...names(keys), ...computed.map((term) => term.sql)]);
  const query = sql`SELECT ${items} FROM ${context.from(input)}${where}${grouping}${clause('HAVING', tests)}`;
  // On no rows, a stream has no result, where a batch query without GROUP BY has one.
  const onlyIfAny = keys.length > 0 ? '' : ` ${tests.length > 0 ? 'AND' : 'HAVING'} COUNT(*) > 0`;
  const key = keys.length > 0 && computed.length === 0 ? names(keys) : undefined;
  return derive([input], { ...query, duck: query.duck && query.duck + onlyIfAny }, fields, { ...GROUPED, key });
};

export const distinct: Operator = (input, context) => {
  const fields = context.dice.some(values(input), 2).map(plain);
  const [columns, from] = [columnList(fields), context.from(input)];
  const query = context.dice.chance(70)
    ? sql`SELECT DISTINCT ${columns} FROM ${from}`
    : sql`SELECT ${columns} FROM ${from} GROUP BY ${columns}`;
  return derive([input], query, fields, { ...GROUPED, key: names(fields) });
};

export const groupingSets: Operator = (input, context) => {
  const { dice } = context;
  const keys = dice.some(groupable(input), 2);
  if (keys.length === 0) return undefined;
  const columns = columnList(keys);
  const sets = dice.pick([
    `ROLLUP (${columns})`,
    `CUBE (${columns})`,
    `GROUPING SETS ((${names(keys).join('), (')}), ())`,
  ]);
  const marker = dice.extra(30) ? [{ type: 'bigint', sql: sql`GROUPING(${dice.pick(keys).name})` } as const] : [];
  const { items, fields } = selectList(context, [...keys, ...marker, ...aggregates(dice, input, {})]);
  const query = sql`SELECT ${items} FROM ${context.from(input)} GROUP BY ${sets}`;
  return derive([input], { ...query, duck: query.duck && `${query.duck} HAVING COUNT(*) > 0` }, fields, GROUPED);
};
