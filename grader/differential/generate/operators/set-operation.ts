import { columnList, derive, type Field, type Operator, plain, values } from '../relation.ts';
import { sql } from '../sql.ts';

export const setOperation: Operator = (left, context) => {
  const { dice } = context;
  const right = context.other(left);
  if (!right) return undefined;
  const operator = dice.pick([
    'UNION ALL',
    'UNION ALL',
    'UNION ALL',
    'UNION',
    'INTERSECT',
    'EXCEPT',
    'INTERSECT ALL',
    'EXCEPT ALL',
  ]);
  const concatenates = operator === 'UNION ALL';
  const isTimed = (field: Field): boolean => field.role === 'rowtime';
  const pairs = values(left).flatMap((field) => {
    const partner = dice.any(
      values(right).filter((other) => other.type === field.type && isTimed(other) === isTimed(field)),
    );
    return partner && (concatenates || !isTimed(field)) ? [[field, partner] as const] : [];
  });
  const chosen = concatenates ? pairs : dice.some(pairs, 2);
  if (chosen.length === 0) return undefined;
  const [ours, theirs] = [chosen.map(([field]) => field), chosen.map(([, partner]) => partner)];
  const query = sql`SELECT ${columnList(ours)} FROM ${context.from(left)} ${operator} SELECT ${columnList(theirs)} FROM ${context.from(right)}`;
  const fields = ours.map((field) => (isTimed(field) ? field : plain(field)));
  return derive(
    [left, right],
    query,
    fields,
    concatenates ? {} : { updating: true, orderSensitive: true, shuffles: true },
  );
};
