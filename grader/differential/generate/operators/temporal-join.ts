import { predicate } from '../expressions.ts';
import {
  type Context,
  clause,
  columnList,
  derive,
  groupable,
  type Operator,
  qualified,
  type Relation,
  values,
  withRole,
} from '../relation.ts';
import { dialects, flinkOnly, list, type Sql, sql } from '../sql.ts';
import { tableRelation } from '../tables.ts';
import { furtherConditions, joinedColumns, side } from './join.ts';

/** `rates`, or the latest shipment of each parcel. */
function versionedTable(context: Context, left: Relation): Relation | undefined {
  const free = ['rates', 'rates', 'shipments'].filter((table) => !left.tables.includes(table));
  const table = context.dice.any(free);
  if (table !== 'shipments') return table ? tableRelation(table) : undefined;
  const input = tableRelation(table);
  const latest = `SELECT ${columnList(values(input))} FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY parcel ORDER BY ship_time DESC) AS rn FROM shipments) WHERE rn = 1`;
  return derive([input], flinkOnly(latest), values(input), { key: ['parcel'], updating: true });
}

function joinAsOf(
  context: Context,
  left: Relation,
  right: Relation,
  role: 'rowtime' | 'proctime',
): Relation | undefined {
  const { dice } = context;
  const time =
    withRole(left, role) ?? (context.careless ? left.fields.find((field) => field.type === 'time') : undefined);
  const key = dice.any(groupable(left).filter((field) => field.type === 'int'));
  if (!time || !key) return undefined;
  const on = list([`l.${key.name} = r.${right.key?.[0]}`, ...furtherConditions(dice, left, right)], ' AND ');
  const rowtime = withRole(left, 'rowtime');
  const { items, fields } = joinedColumns(context, left, right, rowtime ? [qualified('l', rowtime)] : []);
  const where = clause('WHERE', dice.extra(20) ? [predicate(dice, [...side('l', left), ...side('r', right)])] : []);
  const valid = `r._valid_from <= l.${time.name} AND (r._valid_to IS NULL OR l.${time.name} < r._valid_to)`;
  const versions: Sql = dialects(
    sql`${context.named(right)} FOR SYSTEM_TIME AS OF l.${time.name} AS r ON`,
    right.tables[0] === 'rates' && !left.updating ? `rates_versions AS r ON ${valid} AND` : undefined,
  );
  const query = sql`SELECT ${items} FROM ${context.from(left)} AS l ${dice.pick(['JOIN', 'LEFT JOIN'])} ${versions} ${on}${where}`;
  return derive([left, right], query, fields, { updating: left.updating, shuffles: role === 'rowtime' });
}

export const temporalJoin: Operator = (left, context) => {
  const right = versionedTable(context, left);
  return right && joinAsOf(context, left, right, 'rowtime');
};

export const lookupJoin: Operator = (left, context) => joinAsOf(context, left, tableRelation('products'), 'proctime');
