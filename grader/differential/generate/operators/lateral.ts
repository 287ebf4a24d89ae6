import { derive, type Field, groupable, type Operator, plain, qualified, selectList, withRole } from '../relation.ts';
import { flinkOnly, sql } from '../sql.ts';

export const unnest: Operator = (input, context) => {
  const { dice } = context;
  const source = dice.any(
    input.fields.filter(({ type, role }) => !role && ['array', 'map', 'multiset', 'text'].includes(type)),
  );
  if (!source) return undefined;
  const isLeft = dice.chance(30);
  const added: Field[] = [{ name: context.freshName('c'), type: 'text' }];
  if (source.type === 'map') added.push({ name: context.freshName('c'), type: 'int' });
  const ordinality = !isLeft && (source.type === 'array' || source.type === 'text') && dice.extra(35);
  if (ordinality) added.push({ name: context.freshName('c'), type: 'int' });

  const collection = source.type === 'text' ? `SPLIT(a.${source.name}, 'd')` : `a.${source.name}`;
  const table = `UNNEST(${collection})${ordinality ? ' WITH ORDINALITY' : ''} AS e (${added.map(({ name }) => name).join(', ')})`;
  const test = `e.${added[0]?.name} <> 'bo'`;
  const join = isLeft
    ? ` LEFT JOIN ${table} ON ${dice.extra(25) ? test : 'TRUE'}`
    : `${dice.pick([',', ' CROSS JOIN'])} ${table}`;
  const kept = input.fields.filter((field) => field.role === 'rowtime' || dice.chance(50));
  const { items, fields } = selectList(context, [
    // A row comes several times now, so no column of it is unique.
    ...kept.map((field) =>
      qualified('a', field.role === 'arrival' || field.role === 'id' ? { name: field.name, type: field.type } : field),
    ),
    ...added.map((field) => qualified('e', field)),
  ]);
  const query = sql`SELECT ${items} FROM ${context.from(input)} a${join}${dice.extra(20) ? ` WHERE ${test}` : ''}`;
  return derive([input], flinkOnly(query), fields, { shuffles: source.type === 'map' || source.type === 'multiset' });
};

export const lateralTopN: Operator = (input, context) => {
  const { dice } = context;
  const [key, id] = [
    dice.any(groupable(input).filter(({ type }) => type === 'int' || type === 'text')),
    withRole(input, 'arrival'),
  ];
  if (!key || !id) return undefined;
  const table = context.named(input);
  const best = sql`SELECT ${id.name} FROM ${table} x WHERE x.${key.name} = g.${key.name} ORDER BY ${id.name} DESC LIMIT ${dice.pick([1, 2])}`;
  const query = sql`SELECT * FROM (SELECT DISTINCT ${key.name} FROM ${table}) g, LATERAL (${best}) best`;
  return derive([input], flinkOnly(query), [key, id].map(plain), { updating: true, orderSensitive: true });
};
