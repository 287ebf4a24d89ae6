// The right rows, with a value that is computed in another way than the batch model's.
import type { QueryText } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import type { Mend } from '../mend.ts';
import type { Failure } from '../rule.ts';
import { shortened } from '../words.ts';

const AGGREGATES = ['SUM', 'AVG', 'MIN', 'MAX', 'COUNT', 'FIRST_VALUE', 'LAST_VALUE', 'LAG', 'LEAD'];

export function wrongAggregate(query: QueryText, { model: { functions } }: Failure): Mend[] {
  const wanted = AGGREGATES.filter((name) => functions.has(name.toLowerCase()));
  return AGGREGATES.flatMap((name) => query.find(name, '(')).flatMap(({ from }) => {
    const call = { from, to: query.inside(from + 1).to + 1 };
    const others = wanted.map((other) => [other, query.replace({ from, to: from + 1 }, other)] as const);
    if (functions.has('count_star')) others.push(['COUNT(*)', query.replace(call, 'COUNT(*)')]);
    return others
      .filter(([other]) => other !== query.word(from) && other !== query.show(call))
      .map(([other, edit]) => ({
        code: 'wrong-aggregate',
        message: `The query takes ${shortened(query.show(call))} where the batch model takes ${other}.`,
        edits: [edit],
      }));
  });
}

export function lostDigits(query: QueryText): Mend[] {
  const casts = query.find('CAST', '(').flatMap(({ from }) => {
    const inner = query.inside(from + 1);
    const as = [...query.level(inner.from, inner.to)].find((index) => query.word(index) === 'AS');
    if (as === undefined || !/INT|DEC|FLOAT|REAL/.test(query.word(as + 1))) return [];
    const call = { from, to: inner.to + 1 };
    const message = `${shortened(query.show(call))} cannot hold every digit of its value, and Flink casts without a word.`;
    return { code: 'lossy-cast', message, edits: [query.replace(call, `(${query.source({ ...inner, to: as })})`)] };
  });
  const divisions = query.find('/').map((span) => ({
    code: 'integer-division',
    message: 'In Flink, one integer divided by another is an integer: 7 / 2 is 3. In DuckDB it is 3.5.',
    edits: [query.replace(span, '* 1e0 /')],
  }));
  const averages = query.find('AVG', '(').map(({ from }) => {
    const argument = query.inside(from + 1);
    return {
      code: 'integer-average',
      message: `In Flink, AVG has the type of its argument, so the average of integers loses its fraction. In DuckDB it keeps it.`,
      edits: [query.replace(argument, `1e0 * (${query.source(argument)})`)],
    };
  });
  return [...casts, ...divisions, ...averages];
}

export function needlessDistinct(query: QueryText): Mend[] {
  const message = 'merges equal rows, and the batch model takes each of them. Equal rows are still separate rows.';
  const unions = query.find('UNION').filter(({ to }) => query.word(to) !== 'ALL');
  return [
    ...query.find('SELECT', 'DISTINCT').map((span) => ({ word: 'DISTINCT', edit: query.replace(span, 'SELECT') })),
    ...unions.map((span) => ({ word: 'UNION without ALL', edit: query.replace(span, 'UNION ALL') })),
  ].map(({ word, edit }) => ({ code: 'needless-distinct', message: `${word} ${message}`, edits: [edit] }));
}

export function otherJsonPath(query: QueryText, { model }: Failure): Mend[] {
  const isPath = (text: string): boolean => /^(lax |strict )?\$/i.test(text);
  return query.tokens.flatMap((token, from) =>
    (token.kind === 'string' && isPath(unquoted(token)) ? model.texts.filter(isPath) : []).map((path) => ({
      code: 'wrong-json-path',
      message: `The path ${token.text} leads to another place in the JSON than the batch model's. A path names every level from the top, letter case counts, and one that leads nowhere gives NULL with no error.`,
      edits: [query.replace({ from, to: from + 1 }, `'${path}'`)],
    })),
  );
}

export function caseSkipsNull(query: QueryText): Mend[] {
  return query.find('WHEN').flatMap(({ to: from }) => {
    const to = [...query.level(from)].find((index) => query.word(index) === 'THEN') ?? from;
    if (to === from) return [];
    const message = `WHEN ${shortened(query.show({ from, to }))} is not true where it meets a NULL, as in a row that an outer join has padded. So such a row goes on to the next branch.`;
    return {
      code: 'case-skips-null',
      message,
      edits: [query.replace({ from, to }, `(${query.source({ from, to })}) IS NOT FALSE`)],
    };
  });
}
