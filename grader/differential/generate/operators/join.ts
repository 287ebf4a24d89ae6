import type { Dice } from '../dice.ts';
import { predicate } from '../expressions.ts';
import {
  type Context,
  clause,
  derive,
  eventTime,
  type Field,
  groupable,
  type Operator,
  plain,
  qualified,
  type Relation,
  type SelectList,
  selectList,
  sharesTables,
  values,
  withRole,
} from '../relation.ts';
import { type Fragment, list, minutes, sql } from '../sql.ts';
import { aggregateWindows, anyWindow, assignWindows } from './window.ts';

const JOINS = ['JOIN', 'JOIN', 'INNER JOIN', 'LEFT JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL OUTER JOIN'];

const family = ({ type }: Field): string => (type === 'bigint' ? 'int' : type);

export const side = (alias: string, input: Relation): Field[] => values(input).map((field) => qualified(alias, field));

/** A column of `l` and one of `r` that can be compared. It favours their keys. */
function keyPair(dice: Dice, left: Relation, right: Relation): readonly [string, string] | undefined {
  const pairs = groupable(left).flatMap((a) =>
    groupable(right)
      .filter((b) => family(a) === family(b))
      .map((b) => [a.name, b.name] as const),
  );
  const keyed = pairs.filter(([a, b]) => left.key?.includes(a) || right.key?.includes(b));
  const [a, b] = dice.any(keyed.length > 0 && dice.chance(60) ? keyed : pairs) ?? [];
  return a && b ? [`l.${a}`, `r.${b}`] : undefined;
}

/** Now and then, a further condition on one side or across both. */
export function furtherConditions(dice: Dice, left: Relation, right: Relation): Fragment[] {
  if (!dice.extra(30)) return [];
  const untimed = [...side('l', left), ...side('r', right)].filter((field) => field.role !== 'rowtime');
  const across = keyPair(dice, left, right);
  if (across && dice.chance(40)) return [across.join(dice.pick([' <= ', ' <> ', ' = ']))];
  return untimed.length > 0 ? [predicate(dice, untimed)] : [];
}

/** Columns of both sides. Only the time attributes that are named in `timed` stay such. */
export function joinedColumns(
  context: Context,
  left: Relation,
  right: Relation,
  timed: readonly Field[] = [],
): SelectList {
  const some = (alias: string, input: Relation): Field[] =>
    context.dice
      .some(
        side(alias, input).filter((field) => timed.length === 0 || field.role !== 'rowtime'),
        4,
      )
      .map(plain);
  return selectList(context, [...some('l', left), ...some('r', right), ...timed]);
}

export const regularJoin: Operator = (left, context) => {
  const { dice } = context;
  const right = context.other(left);
  const pair = right && keyPair(dice, left, right);
  if (!right || !pair) return undefined;
  const join = dice.pick([...JOINS, ',']);
  const on = [pair.join(dice.extra(8) ? ' IS NOT DISTINCT FROM ' : ' = '), ...furtherConditions(dice, left, right)];
  const where = dice.extra(25) ? [predicate(dice, [...side('l', left), ...side('r', right)])] : [];
  const conditions =
    join === ','
      ? clause('WHERE', [...on, ...where], ' AND ')
      : sql`${clause('ON', on, ' AND ')}${clause('WHERE', where)}`;
  const { items, fields } = joinedColumns(context, left, right);
  const query = sql`SELECT ${items} FROM ${context.from(left)} AS l ${join} ${context.from(right)} AS r${conditions}`;
  const updating = left.updating || right.updating || /LEFT|RIGHT|FULL/.test(join);
  return derive([left, right], query, fields, { updating, shuffles: true, orderSensitive: updating });
};

export const intervalJoin: Operator = (left, context) => {
  const { dice } = context;
  const right = context.other(left, (other) => !sharesTables(left, other) && eventTime(other, context) !== undefined);
  const [ours, theirs, pair] = [
    eventTime(left, context),
    right && eventTime(right, context),
    right && keyPair(dice, left, right),
  ];
  if (!right || !ours || !theirs || !pair) return undefined;
  const [l, r] = [qualified('l', ours), qualified('r', theirs)];
  const shifted = (sign: string): string =>
    dice.pick([l.name, ...[5, 10, 20].map((n) => `${l.name} ${sign} ${minutes(n)}`)]);
  const [low, high] = [shifted('-'), shifted('+')];
  const bounds = dice.pick([
    `${r.name} BETWEEN ${low} AND ${high}`,
    `${r.name} >= ${low} AND ${r.name} < ${high}`,
    `${low} < ${r.name} AND ${high} >= ${r.name}`,
  ]);
  const join = dice.pick([...JOINS, ',']);
  const on = list([pair.join(' = '), bounds, ...furtherConditions(dice, left, right)], ' AND ');
  // An outer join may pad a time with NULL, which no later operator can go by.
  const time = join.startsWith('FULL')
    ? ({ type: 'time', sql: sql`CAST(${l.name} AS TIMESTAMP(3))` } as const)
    : undefined;
  const { items, fields } = joinedColumns(context, left, right, [join.startsWith('RIGHT') ? r : l]);
  const columns = time
    ? selectList(context, [...dice.some(groupable({ fields: [...side('l', left), ...side('r', right)] }), 4), time])
    : { items, fields };
  const query = sql`SELECT ${columns.items} FROM ${context.from(left)} AS l ${join} ${context.from(right)} AS r ${join === ',' ? 'WHERE' : 'ON'} ${on}`;
  return derive([left, right], query, columns.fields, { shuffles: true });
};

export const windowJoin: Operator = (input, context) => {
  const { dice } = context;
  const other = context.other(input, (one) => !sharesTables(input, one) && eventTime(one, context) !== undefined);
  const window = anyWindow(context, false);
  const [left, right] = [input, other].map(
    (one) => one && dice.pick([assignWindows, aggregateWindows])(context, one, window),
  );
  if (!left || !right) return undefined;
  const bounds = (['window-start', 'window-end'] as const).map(
    (role) => `l.${withRole(left, role)?.name} = r.${withRole(right, role)?.name}`,
  );
  const pair = keyPair(dice, left, right);
  const on = list([...(pair ? [pair.join(' = ')] : []), ...bounds], ' AND ');
  const untimed = (one: Relation): Relation => ({
    ...one,
    fields: one.fields.filter((field) => field.role !== 'rowtime'),
  });
  const { items, fields } = joinedColumns(context, untimed(left), untimed(right));
  const query = sql`SELECT ${items} FROM ${context.from(left)} AS l ${dice.pick(JOINS)} ${context.from(right)} AS r ON ${on}`;
  return derive([left, right], query, fields, { shuffles: true });
};

export const subquery: Operator = (left, context) => {
  const { dice } = context;
  const right = context.other(left);
  const pair = right && keyPair(dice, left, right);
  if (!right || !pair) return undefined;
  const [ours, theirs] = pair;
  const inner = sql`FROM ${context.from(right)} AS r`;
  const local = dice.extra(30) ? [predicate(dice, side('r', right))] : [];
  const [filtered, correlated] = [clause('WHERE', local), clause('WHERE', [`${theirs} = ${ours}`, ...local], ' AND ')];
  const not = dice.pick(['', 'NOT ']);
  const test = dice.pick([
    sql`${ours} ${not}IN (SELECT ${theirs} ${inner}${filtered})`,
    sql`${not}EXISTS (SELECT 1 ${inner}${correlated})`,
    sql`${not}EXISTS (SELECT * ${inner}${correlated})`,
    sql`${ours} ${dice.pick(['=', '<', '>='])} (SELECT MAX(${theirs}) ${inner}${filtered})`,
  ]);
  const { items, fields } = selectList(context, dice.some(side('l', left), 4).map(plain));
  const query = sql`SELECT ${items} FROM ${context.from(left)} AS l WHERE ${test}`;
  return derive([left, right], query, fields, { updating: true, shuffles: true, orderSensitive: true });
};
