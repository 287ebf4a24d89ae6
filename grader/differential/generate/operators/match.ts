import type { Dice } from '../dice.ts';
import {
  clause,
  derive,
  eventTime,
  type Field,
  groupable,
  names,
  type Operator,
  plain,
  selectList,
  type Term,
  withRole,
} from '../relation.ts';
import { flinkOnly, minutes, sql } from '../sql.ts';

const QUANTIFIERS = ['', '', '', '+', '+', '*', '?', '{2}', '{1,3}', '{0,2}', '{2,}', '+?', '*?', '{1,3}?'];
const ENDINGS = ['', '', '', '', '?', '{2}', '+?', '{1,2}?'];

export const match: Operator = (input, context) => {
  const { dice } = context;
  const time = eventTime(input, context);
  const number = dice.any(
    input.fields.filter(({ type, role }) => !role && ['int', 'decimal', 'double'].includes(type)),
  );
  // Rows of one time are matched in the order in which they come.
  const id = withRole(input, 'arrival');
  if (!time || !number || input.shuffled) return undefined;

  const variables = ['A', 'B', 'C', 'D'].slice(0, dice.pick([2, 2, 3, 3, 4]));
  const parts = variables.map((name, i) => name + dice.pick(i === variables.length - 1 ? ENDINGS : QUANTIFIERS));
  const defined = variables.filter((_, i) => i === 1 || dice.extra(70));
  const definitions = defined.map((name) => `${name} AS ${condition(dice, name, variables, number.name)}`);
  const keys = dice.chance(45) ? dice.some(groupable(input), 1) : [];
  const measures: Term[] = variables.flatMap((name) => (dice.chance(70) ? [measure(dice, name, number)] : []));
  measures.push({ type: 'bigint', sql: sql`COUNT(*)` });
  if (dice.chance(60)) measures.push({ type: 'time', role: 'rowtime', sql: sql`MATCH_ROWTIME()` });
  const { items, fields } = selectList(context, measures);

  const skip = dice.pick([
    '',
    'PAST LAST ROW',
    'PAST LAST ROW',
    'TO NEXT ROW',
    `TO ${dice.pick(['FIRST', 'LAST'])} ${variables.at(-1)}`,
  ]);
  const order = [time.name, ...(id && dice.extra(25) ? [`${id.name} DESC`] : [])];
  const within = dice.extra(35) ? ` WITHIN ${minutes(dice.pick([5, 10, 20]))}` : '';
  const body = sql`${clause('PARTITION BY', names(keys))}${clause('ORDER BY', order)} MEASURES ${items}${skip && ` AFTER MATCH SKIP ${skip}`}`;
  const query = sql`SELECT * FROM ${context.from(input)} MATCH_RECOGNIZE (${body} PATTERN (${parts.join(' ')})${within} DEFINE ${definitions.join(', ')})`;
  return derive([input], flinkOnly(query), [...keys.map(plain), ...fields], { shuffles: keys.length > 0 });
};

function condition(dice: Dice, own: string, variables: readonly string[], column: string): string {
  const [value, other, comparison] = [
    `${own}.${column}`,
    dice.pick(variables),
    dice.pick(['<', '<=', '>', '>=', '<>']),
  ];
  return dice.pick([
    `${value} ${comparison} 2`,
    `${value} ${comparison} 2`,
    `${value} IS NOT NULL`,
    `${value} ${comparison} ${other}.${column}`,
    `${value} ${comparison} FIRST(${other}.${column})`,
    `(LAST(${value}, 1) IS NULL OR ${value} ${comparison} LAST(${value}, 1))`,
    `${column} ${comparison} LAST(${column}, 1)`,
    `SUM(${value}) < 6`,
    `COUNT(${other}.${column}) < 3`,
  ]);
}

function measure(dice: Dice, variable: string, { name, type }: Field): Term {
  const value = `${variable}.${name}`;
  if (dice.chance(30)) return { type: 'bigint', sql: sql`COUNT(${value})` };
  return {
    type,
    sql: sql`${dice.pick([value, `FIRST(${value})`, `LAST(${value}, 1)`, `SUM(${value})`, `MAX(${value})`])}`,
  };
}
