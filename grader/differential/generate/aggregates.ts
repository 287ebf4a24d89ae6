import type { Dice } from './dice.ts';
import { predicate } from './expressions.ts';
import { isNested, type NestedType, type Relation, type Term, values } from './relation.ts';
import { dialects, flinkOnly, sql } from './sql.ts';

interface Allowed {
  /** FIRST_VALUE and its like, whose result depends on the order of arrival. */
  readonly ordered?: boolean;
  readonly filter?: boolean;
}

/** One to three aggregate calls. */
export function aggregates(dice: Dice, input: Relation, allowed: Allowed): Term[] {
  return dice.some([1, 2, 3], 3).map(() => {
    const call = aggregate(dice, input, allowed.ordered === true && !input.shuffled && !input.updating);
    if (!allowed.filter || call.type === 'json' || !dice.extra(12)) return call;
    const filtered = sql`${call.sql} FILTER (WHERE ${predicate(dice, input.fields)})`;
    return { ...call, sql: call.sql.flink.startsWith('AVG') ? flinkOnly(filtered) : filtered };
  });
}

function aggregate(dice: Dice, input: Relation, ordered: boolean): Term {
  const { name, type } = dice.pick(values(input));
  if (isNested(type)) return dice.pick(ofNested(name, type, ordered));
  const calls: Term[] = [
    { type: 'bigint', sql: sql`COUNT(*)` },
    { type: 'bigint', sql: sql`COUNT(${dice.pick(['', 'DISTINCT '])}${name})` },
    { type, sql: sql`MAX(${name})` },
    { type, sql: sql`MIN(${name})` },
  ];
  if (['int', 'bigint', 'decimal', 'double'].includes(type)) {
    const whole = type === 'int' || type === 'bigint';
    calls.push(
      { type, sql: sql`SUM(${name})` },
      { type, sql: sql`SUM(${name})` },
      { type, sql: sql`SUM(DISTINCT ${name})` },
      { type: 'int', sql: sql`SUM(CASE WHEN ${predicate(dice, input.fields)} THEN 1 ELSE 0 END)` },
      { type, sql: dialects(`AVG(${name})`, whole ? `CAST(trunc(AVG(${name})) AS BIGINT)` : undefined) },
      { type: 'double', sql: flinkOnly(`PERCENTILE(${name}, 0.5)`) },
    );
  }
  if (ordered && type !== 'time')
    calls.push({ type, sql: flinkOnly(`${dice.pick(['FIRST', 'LAST'])}_VALUE(${name})`) });
  if (ordered && type === 'text') calls.push({ type, sql: flinkOnly(`LISTAGG(${name})`) });
  if (type === 'text') calls.push({ type: 'multiset', sql: flinkOnly(`COLLECT(${name})`) });
  if (ordered && type === 'text') {
    const call = dice.pick([`ARRAY_AGG(${name})`, `ARRAY_AGG(DISTINCT ${name} IGNORE NULLS)`]);
    calls.push({ type: 'array', sql: flinkOnly(call) });
  }
  return dice.pick(calls);
}

function ofNested(name: string, type: NestedType, ordered: boolean): Term[] {
  const calls: Term[] = [{ type: 'bigint', sql: sql`COUNT(${name})` }];
  if (type === 'array') calls.push({ type: 'bigint', sql: sql`COUNT(DISTINCT ${name})` });
  if (ordered) calls.push({ type, sql: flinkOnly(`LAST_VALUE(${name})`) });
  if (ordered) calls.push({ type: 'json', sql: flinkOnly(`JSON_ARRAYAGG(${name})`) });
  return calls;
}
