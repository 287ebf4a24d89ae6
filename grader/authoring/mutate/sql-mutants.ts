import type { Table } from '../../model/table.ts';
import { formatDuration, parseDuration } from '../../model/time.ts';
import { isTimestamp } from '../../model/types.ts';
import { conditionsOf } from '../../sql/syntax/conditions.ts';
import { type Edit, QueryText } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import { applyEach, type Mutant } from './mutant.ts';
import { orderEdits } from './orderings.ts';
import { predicateEdits } from './predicates.ts';
import { asOfClauses, nameAt, timeColumnEdits } from './time-columns.ts';

/** The near misses of a query: each differs from it by one mistake that a student might make. */
export function sqlMutants(text: string, tables: readonly Table[]): Mutant[] {
  const query = new QueryText(text);
  return applyEach(text, [
    ...joinEdits(query),
    ...comparisonEdits(query),
    ...boundEdits(query),
    ...ttlEdits(query),
    ...aggregateEdits(query, tables),
    ...timeColumnEdits(query, tables),
    ...predicateEdits(query),
    ...orderEdits(query),
    ...asOfClauses(query).map((clause) => query.replace(clause, '', 'drop FOR SYSTEM_TIME')),
  ]);
}

const OTHER_JOINS: Readonly<Record<string, readonly string[]>> = {
  JOIN: ['LEFT JOIN', 'RIGHT JOIN'],
  'LEFT JOIN': ['JOIN', 'FULL JOIN'],
  'RIGHT JOIN': ['JOIN', 'FULL JOIN'],
  'FULL JOIN': ['LEFT JOIN', 'RIGHT JOIN'],
};

function joinEdits(query: QueryText): Edit[] {
  return query.find('JOIN').flatMap(({ from: join, to }) => {
    let from = join;
    while (/^(LEFT|RIGHT|FULL|INNER|OUTER|CROSS)$/.test(query.word(from - 1))) from--;
    const type = query.show({ from, to }).replace(/(INNER|OUTER) /, '');
    return (OTHER_JOINS[type] ?? []).map((other) => query.replace({ from, to }, other, `${type} -> ${other}`));
  });
}

const COMPARISONS: readonly (readonly [string, string])[] = [
  ['<', '<='],
  ['<=', '<'],
  ['>', '>='],
  ['>=', '>'],
  ['<>', '='],
  ['IS NULL', 'IS NOT NULL'],
  ['IS NOT NULL', 'IS NULL'],
  ['IS DISTINCT FROM', '<>'],
  ['IS NOT DISTINCT FROM', '='],
  ['UNION ALL', 'UNION'],
  ['DESC', 'ASC'],
  ['ASC', 'DESC'],
];

function comparisonEdits(query: QueryText): Edit[] {
  const conditions = conditionsOf(query);
  // Elsewhere, `=` sets an option.
  const equalities = query
    .find('=')
    .filter(({ from }) => conditions.some((span) => span.from < from && from < span.to));
  return [...swaps(query, COMPARISONS), ...equalities.map((span) => query.replace(span, '<>'))];
}

function swaps(query: QueryText, pairs: readonly (readonly [string, string])[]): Edit[] {
  return pairs.flatMap(([old, other]) => query.find(...old.split(' ')).map((span) => query.replace(span, other)));
}

/** Moves each interval, and each number that something is compared with, by one in its last digit. */
function boundEdits(query: QueryText): Edit[] {
  const compares = (index: number): boolean => /^(<|<=|>|>=|=|<>|BETWEEN)$/.test(query.word(index));
  return query.tokens.flatMap((token, index) => {
    const interval = query.word(index - 1) === 'INTERVAL';
    const compared = compares(index - 1) || compares(index + 1) || query.word(index - 3) === 'BETWEEN';
    const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(unquoted(token)) ?? [];
    if (whole === undefined || !(interval || (compared && token.kind === 'number'))) return [];
    const steps = BigInt(whole + fraction);
    return [steps + 1n, ...(steps > 0n ? [steps - 1n] : [])].map((moved) => {
      const digits = `${moved}`.padStart(fraction.length + 1, '0');
      const number = fraction ? `${digits.slice(0, -fraction.length)}.${digits.slice(-fraction.length)}` : digits;
      return query.replace({ from: index, to: index + 1 }, token.kind === 'string' ? `'${number}'` : number);
    });
  });
}

/** Halves and doubles each time to live, in a SET or in a hint. */
function ttlEdits(query: QueryText): Edit[] {
  const hints = query.find('STATE_TTL', '(').map(({ to }) => [...query.level(to)]);
  return query.tokens.flatMap((token, index) => {
    const setting = query.tokens[index - 2]?.text.includes('state.ttl') || hints.some((hint) => hint.includes(index));
    const ttl = setting && query.word(index - 1) === '=' ? parseDuration(unquoted(token)) : undefined;
    if (!ttl) return [];
    return [Math.floor(ttl / 2), ttl * 2].map(formatDuration).map((other) => {
      return query.replace({ from: index, to: index + 1 }, `'${other}'`, `TTL ${formatDuration(ttl)} -> ${other}`);
    });
  });
}

const AGGREGATES: readonly (readonly [string, string])[] = [
  ['SUM', 'MAX'],
  ['AVG', 'MAX'],
  ['MAX', 'MIN'],
  ['MIN', 'MAX'],
  ['FIRST_VALUE', 'LAST_VALUE'],
  ['LAST_VALUE', 'FIRST_VALUE'],
];

function aggregateEdits(query: QueryText, tables: readonly Table[]): Edit[] {
  const named = new Set(query.tokens.map((_, index) => nameAt(query, index)));
  const optional = tables
    .flatMap(({ columns }) => columns)
    .filter(({ name, type }) => type.nullable && !isTimestamp(type) && !named.has(name));
  const counts = query.find('COUNT', '(').flatMap(({ from, to: first }) => {
    const call = { from, to: ([...query.level(first)].at(-1) ?? first) + 1 };
    const others = /^COUNT\((\*|1)\)$/.test(query.show(call)) ? optional.map(({ name }) => name) : ['*'];
    return [...others, ...(query.word(first) === '*' ? ['DISTINCT 1'] : [])].map((argument) => {
      const quoted = argument.replace(/^\w+$/, '`$&`');
      return query.replace(call, `COUNT(${quoted})`, `${query.show(call)} -> COUNT(${argument})`);
    });
  });
  const distincts = query.find('DISTINCT').filter(({ to }) => query.word(to) !== 'FROM');
  return [
    ...AGGREGATES.flatMap(([old, other]) =>
      query.find(old, '(').map(({ from }) => query.replace({ from, to: from + 1 }, other)),
    ),
    ...counts,
    ...distincts.map((span) => query.replace(span, '', 'drop DISTINCT')),
  ];
}
