// One word of the query, where the batch model has another.
import { formatDuration } from '../../model/time.ts';
import type { QueryText } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import { batchReads } from '../batch-model.ts';
import type { Mend } from '../mend.ts';
import type { Failure } from '../rule.ts';
import { intervalOf } from '../words.ts';

const KEEPS: Readonly<Record<string, string>> = {
  INNER: 'only the rows that find a partner',
  LEFT: 'every row of its left side',
  RIGHT: 'every row of its right side',
  FULL: 'every row of both sides',
};

export function otherJoinType(query: QueryText): Mend[] {
  return query.find('JOIN').flatMap(({ from: join, to }) => {
    let from = join;
    while (query.word(from - 1) in KEEPS || query.word(from - 1) === 'OUTER') from--;
    const own = from === join ? 'INNER' : query.word(from);
    return Object.entries(KEEPS)
      .filter(([type]) => type !== own)
      .map(([type, keeps]) => ({
        code: 'wrong-join-type',
        message: `This join keeps ${KEEPS[own]}. To give the batch model's rows, it has to keep ${keeps}.`,
        edits: [query.replace({ from, to }, `${type} JOIN`)],
      }));
  });
}

export function otherInterval(query: QueryText, { model }: Failure): Mend[] {
  return query.find('INTERVAL').flatMap(({ from }) => {
    const span = { from, to: from + 3 };
    if (query.tokens[from + 1]?.kind !== 'string' || span.to > query.tokens.length) return [];
    return model.durations.map((duration) => ({
      code: 'wrong-interval',
      message: `The query has ${query.show(span)} where the batch model has ${formatDuration(duration)}.`,
      edits: [query.replace(span, intervalOf(duration))],
    }));
  });
}

/** A column that the batch model reads and the query never names, in place of another of its table's. */
export function otherColumn(query: QueryText, failure: Failure): Mend[] {
  const names = query.tokens.map((token) =>
    token.kind === 'word' || token.kind === 'backticked' ? unquoted(token) : '',
  );
  return failure.spec.tables.flatMap(({ columns }) => {
    const unused = columns.filter(({ name }) => batchReads(failure, name) && !names.includes(name));
    return names.flatMap((name, from) => {
      const type = query.word(from - 1) === 'AS' ? undefined : columns.find((column) => column.name === name)?.type;
      return unused
        .filter((other) => other.type.kind === type?.kind)
        .map((other) => ({
          code: 'wrong-column',
          message: `The query reads ${name} where the batch model reads ${other.name}.`,
          edits: [query.replace({ from, to: from + 1 }, `\`${other.name}\``)],
        }));
    });
  });
}

const INVERSES: Readonly<Record<string, readonly [other: string, yours: string, wanted: string]>> = {
  '/': ['*', 'divides', 'multiplies'],
  '*': ['/', 'multiplies', 'divides'],
  '+': ['-', 'adds', 'subtracts'],
  '-': ['+', 'subtracts', 'adds'],
};

export function otherOperator(query: QueryText): Mend[] {
  return Object.entries(INVERSES).flatMap(([symbol, [other, yours, wanted]]) =>
    query
      .find(symbol)
      .filter(({ from }) => !/^(SELECT|[(.,])$/.test(query.word(from - 1)))
      .map((span) => ({
        code: 'wrong-operator',
        message: `The query ${yours} where the batch model ${wanted}.`,
        edits: [query.replace(span, other)],
      })),
  );
}
