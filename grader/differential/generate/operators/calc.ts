import { expression, predicate } from '../expressions.ts';
import { clause, columnList, derive, type Operator, selectList, values } from '../relation.ts';
import { sql } from '../sql.ts';

export const filter: Operator = (input, context) => {
  const items = context.dice.chance(50) ? '*' : columnList(input.fields);
  const query = sql`SELECT ${items} FROM ${context.from(input)} WHERE ${predicate(context.dice, input.fields)}`;
  return derive([input], query, input.fields, { key: input.key });
};

export const project: Operator = (input, context) => {
  const { dice } = context;
  const kept = input.fields.filter((field) => dice.chance(field.role ? 85 : 60));
  const computed = dice.some([1, 2], 2).map(() => expression(dice, input.fields));
  const { items, fields } = selectList(context, [
    ...kept,
    ...(values({ fields: kept }).length > 0 && dice.chance(25) ? [] : computed),
  ]);
  const where = clause('WHERE', dice.extra(30) ? [predicate(dice, input.fields)] : []);
  return derive([input], sql`SELECT ${items} FROM ${context.from(input)}${where}`, fields, { key: input.key });
};
