import { columnList, derive, type Field, type Operator, values, withRole } from './relation.ts';
import { flinkOnly, minutes } from './sql.ts';

/** A query that is one slip away from a valid one. Flink decides whether it is refused: a few are not. */
export const nearMiss: Operator = (input, context) => {
  const { dice } = context;
  const from = context.named(input).flink;
  const [a, b] = [dice.pick(values(input)).name, dice.pick(values(input)).name];
  const ofType = (type: Field['type']): string => values(input).find((field) => field.type === type)?.name ?? a;
  const [text, number, time] = [ofType('text'), ofType('int'), withRole(input, 'rowtime')?.name ?? ofType('time')];
  const all = columnList(values(input));
  const query = dice.pick([
    `SELECT ${a}, ${b} AS other, COUNT(*) FROM ${from} GROUP BY ${a}`,
    `SELECT ${a} FROM ${from} WHERE COUNT(*) > 1`,
    `SELECT MAX(COUNT(${a})) FROM ${from}`,
    `SELECT ${a} AS renamed, COUNT(*) FROM ${from} GROUP BY renamed`,
    `SELECT ${a} AS renamed FROM ${from} WHERE renamed IS NULL`,
    `SELECT ${a.toUpperCase()} FROM ${from}`,
    `SELECT ${a} FROM ${from} AS x, ${from} AS y`,
    `SELECT x.${a} FROM ${from} AS x JOIN ${from} AS y`,
    `SELECT SUM(${ofType('time')}) FROM ${from} GROUP BY ${b}, ${text} + TRUE`,
    `SELECT ${a} FROM ${from} WHERE ${number}`,
    `SELECT ${a} FROM ${from} WHERE ${text} = 1`,
    `SELECT ${all} FROM ${from} ORDER BY ${number}`,
    `SELECT ${all} FROM ${from} ORDER BY ${time} DESC`,
    `SELECT ${a} FROM ${from} UNION ALL SELECT ${a}, ${b} FROM ${from}`,
    `SELECT ${a} FROM ${from} WHERE ${a} IN (SELECT ${a}, ${b} FROM ${from})`,
    `SELECT ${a} FROM (SELECT ${a}, ${dice.pick(['RANK', 'DENSE_RANK'])}() OVER (ORDER BY ${number}) AS rn FROM ${from}) WHERE rn <= 2`,
    `SELECT ${a} FROM (SELECT ${a}, ROW_NUMBER() OVER (ORDER BY ${number}) AS rn FROM ${from}) WHERE rn > 1`,
    `SELECT COUNT(*) OVER (PARTITION BY ${a}) FROM ${from}`,
    `SELECT COUNT(*) OVER (ORDER BY ${time} DESC) FROM ${from}`,
    `SELECT COUNT(*) OVER (ORDER BY ${time} ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM ${from}`,
    `SELECT COUNT(*) OVER (ORDER BY ${time}), COUNT(*) OVER (PARTITION BY ${number} ORDER BY ${time}) FROM ${from}`,
    `SELECT LEAD(${a}) OVER (ORDER BY ${time}) FROM ${from}`,
    `SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE ${from}, DESCRIPTOR(${number}), ${minutes(5)})) GROUP BY window_start, window_end`,
    `SELECT COUNT(*) FROM TABLE(CUMULATE(TABLE ${from}, DESCRIPTOR(${time}), ${minutes(7)}, ${minutes(10)})) GROUP BY window_start, window_end`,
    `SELECT TUMBLE_START(${time}, ${minutes(5)}) FROM ${from} GROUP BY TUMBLE(${time}, ${minutes(10)})`,
    `SELECT r.rate FROM ${from} AS l JOIN rates FOR SYSTEM_TIME AS OF l.${time} AS r ON l.${text} = r.region`,
    `SELECT r.rate FROM ${from} AS l ${dice.pick(['RIGHT', 'FULL'])} JOIN rates FOR SYSTEM_TIME AS OF l.${time} AS r ON l.${number} = r.rate_key`,
    `SELECT r.city FROM ${from} AS l JOIN profiles FOR SYSTEM_TIME AS OF l.${time} AS r ON l.${text} = r.login`,
    `SELECT r.title FROM ${from} AS l JOIN products AS r ON l.${number} = r.product`,
  ]);
  const others = ['rates', 'profiles', 'products'].filter((table) => query.includes(`JOIN ${table} `));
  const result = derive([input], flinkOnly(query), []);
  return { ...result, tables: [...result.tables, ...others], netOnly: true };
};
