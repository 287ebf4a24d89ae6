import type { Dice } from './dice.ts';
import { OF_FUNCTIONS } from './functions.ts';
import { type Form, OF_FLAT, OF_NESTED, TESTS } from './nested.ts';
import { type Field, type FieldType, type FlatType, isNested, type Term, values } from './relation.ts';
import { dialects, flinkOnly, minutes, type Sql, sql } from './sql.ts';

const CONSTANTS: Readonly<Record<FlatType, readonly string[]>> = {
  int: ['1', '2', '3'],
  bigint: ['1', '2', '3'],
  decimal: ['2.5', '5', '7.25'],
  double: ['1.5', '2'],
  text: ["'ada'", "'bo'", "'cy'"],
  time: ["TIMESTAMP '2024-03-01 09:20:00'", "TIMESTAMP '2024-03-01 09:40:00'"],
  boolean: ['TRUE', 'FALSE'],
};

const integerForms = (type: FieldType): Form[] => [
  [type, (x) => `${x} + 1`],
  [type, (x) => `${x} * 2`],
  [type, (x) => `ABS(${x} - 2)`],
  [type, (x) => dialects(`${x} / 2`, `${x} // 2`)],
  ['int', (x) => `CAST(MOD(${x}, 2) AS INT)`],
  ['bigint', (x) => `CAST(${x} AS BIGINT)`],
  ['decimal', (x) => `${x} * 1.5`],
  ['text', (x) => dialects(`CAST(${x} AS STRING)`, `CAST(${x} AS VARCHAR)`)],
];

const FORMS: Readonly<Record<FlatType, readonly Form[]>> = {
  int: integerForms('int'),
  bigint: integerForms('bigint'),
  decimal: [
    ['decimal', (x) => `${x} * 2`],
    ['decimal', (x) => `${x} - 0.5`],
    ['decimal', (x) => `ROUND(${x}, 1)`],
    ['decimal', (x) => flinkOnly(`${x} / 3`)],
    ['decimal', (x) => `CAST(${x} AS DECIMAL(12, 1))`],
    ['int', (x) => dialects(`CAST(${x} AS INT)`, `CAST(trunc(${x}) AS INT)`)],
  ],
  double: [
    ['double', (x) => `${x} * 2`],
    ['double', (x) => `FLOOR(${x})`],
    ['decimal', (x) => `CAST(${x} AS DECIMAL(10, 2))`],
  ],
  text: [
    ['text', (x) => `UPPER(${x})`],
    ['text', (x) => `${x} || '!'`],
    ['text', (x) => `SUBSTRING(${x} FROM 1 FOR 1)`],
    ['text', (x) => flinkOnly(`CONCAT_WS('-', ${x}, 'x')`)],
    ['int', (x) => `CHAR_LENGTH(${x})`],
  ],
  time: [
    ['time', (x) => dialects(`CAST(FLOOR(${x} TO HOUR) AS TIMESTAMP(3))`, `date_trunc('hour', ${x})`)],
    ['time', (x) => `CAST(${x} AS TIMESTAMP(3)) + ${minutes(5)}`],
    ['bigint', (x) => `EXTRACT(HOUR FROM ${x})`],
    ['text', (x) => dialects(`DATE_FORMAT(${x}, 'HH:mm')`, `strftime(${x}, '%H:%M')`)],
  ],
  boolean: [['boolean', (x) => `NOT ${x}`]],
};

export function constant(dice: Dice, type: FlatType): string {
  return dice.pick(CONSTANTS[type]);
}

/** An expression over some fields, which must not be empty. */
export function expression(dice: Dice, fields: readonly Field[]): Term {
  const { name, type, role } = dice.pick(values({ fields }));
  if (isNested(type) || role === 'rowtime' || dice.chance(60)) {
    const [result, write] = dice.pick(formsOf(dice, type));
    return { type: result, sql: sql`${write(name)}` };
  }
  const value = constant(dice, type);
  return dice.either<Term>(
    () => ({ type, sql: sql`COALESCE(${name}, ${value})` }),
    () => ({ type, sql: sql`NULLIF(${name}, ${value})` }),
    () => ({ type, sql: sql`CASE WHEN ${predicate(dice, fields)} THEN ${name} ELSE ${value} END` }),
    () => ({ type: 'text', sql: sql`CASE WHEN ${predicate(dice, fields)} THEN 'high' ELSE 'low' END` }),
    () => ({ type: 'boolean', sql: sql`(${predicate(dice, fields)})` }),
  );
}

function formsOf(dice: Dice, type: FieldType): readonly Form[] {
  if (isNested(type)) return OF_NESTED[type];
  if (dice.extra(40)) return OF_FUNCTIONS[type];
  return (dice.extra(30) && OF_FLAT[type]) || FORMS[type];
}

export function predicate(dice: Dice, fields: readonly Field[]): Sql {
  const first = test(dice, values({ fields }));
  if (!dice.extra(30)) return sql`${first}`;
  return sql`${dice.pick(['', '', 'NOT '])}(${first} ${dice.pick(['AND', 'OR'])} ${test(dice, values({ fields }))})`;
}

function test(dice: Dice, fields: readonly Field[]): string | Sql {
  // Few rows would pass a test of an id.
  const tested = fields.filter(({ role }) => role !== 'arrival' && role !== 'id');
  const { name, type } = dice.any(tested) ?? dice.pick(fields);
  if (isNested(type)) return flinkOnly(dice.pick(TESTS[type]).replaceAll('%', name));
  const [a, b] = [constant(dice, type), constant(dice, type)];
  const peer = dice.any(fields.filter((field) => field.type === type && field.name !== name))?.name ?? b;
  if (type === 'boolean') return dice.pick([name, `NOT ${name}`, `${name} IS NOT TRUE`]);
  return dice.pick([
    `${name} ${dice.pick(['>=', '<='])} ${a}`,
    `${name} ${dice.pick(['>', '>=', '<', '<='])} ${CONSTANTS[type][1]}`,
    `${name} ${dice.pick(['=', '<>', '<>'])} ${a}`,
    `${name} ${dice.pick(['<=', '<>', 'IS DISTINCT FROM'])} ${peer}`,
    `${name} IS ${dice.pick(['NOT NULL', 'NOT NULL', 'NOT NULL', 'NULL'])}`,
    `${name} ${dice.pick(['IN', 'NOT IN'])} (${a}, ${b})`,
    type === 'text' ? `${name} NOT LIKE 'b%'` : `${name} BETWEEN ${CONSTANTS[type][0]} AND ${CONSTANTS[type][1]}`,
  ]);
}
