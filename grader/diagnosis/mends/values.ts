// The right rows, with a value that is computed in another way than the batch model's.
import type { Edit, QueryText } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import { batchReads } from '../batch-model.ts';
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

export function countForSum(query: QueryText, failure: Failure): Mend[] {
  if (!failure.model.functions.has('sum')) return [];
  const read = failure.spec.tables.flatMap(({ columns }) => columns).filter(({ name }) => batchReads(failure, name));
  return query.find('COUNT', '(', '*', ')').flatMap((call) =>
    read.map(({ name }) => ({
      code: 'wrong-aggregate',
      message: `COUNT(*) counts the rows, and the batch model adds up their ${name}.`,
      edits: [query.replace(call, `SUM(\`${name}\`)`)],
    })),
  );
}

export function anotherRowForLag(query: QueryText): Mend[] {
  const mend = (what: string, edit: Edit): Mend => ({
    code: 'not-the-previous-row',
    message: `${what} The batch model takes the row just before this one.`,
    edits: [edit],
  });
  const first = query
    .find('FIRST_VALUE')
    .map((span) => mend('FIRST_VALUE takes the oldest row of its frame.', query.replace(span, 'LAG')));
  const offsets = query.find('LAG', '(').flatMap(({ from }) => query.items(query.inside(from + 1)).slice(1, 2));
  return [
    ...first,
    ...offsets.map((span) => mend(`This LAG goes back ${query.show(span)} rows.`, query.replace(span, '1'))),
  ];
}

export function lastValueForLag(query: QueryText): Mend[] {
  const message =
    'An OVER frame ends with the current row, so its LAST_VALUE is that row itself. The batch model takes the row before it.';
  return query
    .find('LAST_VALUE')
    .map((span) => ({ code: 'last-value-is-this-row', message, edits: [query.replace(span, 'LAG')] }));
}

export function countsPaddedRows(query: QueryText, failure: Failure): Mend[] {
  if (!failure.model.functions.has('count')) return [];
  // As they are written, since a join's key needs its table's alias.
  const columns = query.find('.').map(({ from }) => query.source({ from: from - 1, to: from + 2 }));
  const stored = failure.spec.tables.flatMap((table) => table.columns.map(({ name }) => name));
  const candidates = [...new Set([...columns, ...stored.filter((name) => batchReads(failure, name))])];
  const message =
    'COUNT(*) counts every row, even one that an outer join has padded with NULLs. The batch model counts only the rows in which a column is not NULL.';
  return query.find('COUNT', '(', '*', ')').flatMap((call) =>
    candidates.map((column) => ({
      code: 'count-includes-nulls',
      message,
      edits: [query.replace(call, `COUNT(${column})`)],
    })),
  );
}

export function lossyCast(query: QueryText): Mend[] {
  return query.find('CAST', '(').flatMap(({ from }) => {
    const inner = query.inside(from + 1);
    const as = [...query.level(inner.from, inner.to)].find((index) => query.word(index) === 'AS');
    if (as === undefined || !/INT|DEC|FLOAT|REAL/.test(query.word(as + 1))) return [];
    const call = { from, to: inner.to + 1 };
    const message = `${shortened(query.show(call))} cannot hold every digit of its value, and Flink casts without a word.`;
    return { code: 'lossy-cast', message, edits: [query.replace(call, `(${query.source({ ...inner, to: as })})`)] };
  });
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
