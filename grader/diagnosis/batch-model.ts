// What the exercise wants, going by its batch model. Only the words are read: in doubt, a rule stays silent.
import { tokenize } from '../sql/syntax/tokens.ts';
import { JOINS, operators } from './plan.ts';
import type { Failure } from './rule.ts';

/** The model's tokens, in lower case with one space around each, so that comments and layout play no part. */
function wordsOf({ spec }: Failure): string {
  const words = tokenize(spec.batch).map(({ text }) => text.toLowerCase().replace(/^"|"$/g, ''));
  return ` ${words.join(' ')} `;
}

export function batchSays(failure: Failure, pattern: RegExp | string): boolean {
  const text = wordsOf(failure);
  return typeof pattern === 'string' ? text.includes(` ${pattern.toLowerCase()} `) : pattern.test(text);
}

/** Whether the model makes one row out of several. */
export function batchMergesRows(failure: Failure): boolean {
  return batchSays(failure, / (group by|distinct(?! from )|qualify|row_number|union(?! all )|intersect|except) /);
}

/** The columns that the model's only ROW_NUMBER is partitioned by, where they are plain names. */
export function batchPartition(failure: Failure): string[] | undefined {
  const [, window = '', ...others] = wordsOf(failure).split(' row_number ( ) over ( ');
  return others.length === 0 ? /^partition by (\w+(?: , \w+)*) order by /.exec(window)?.[1]?.split(' , ') : undefined;
}

/** Whether the model wants a table's rows as they were at some time. */
export function batchReadsVersions(failure: Failure, table: string): boolean {
  return batchSays(failure, `${table}_versions`);
}

/** Whether the model's answer may depend on a table's event time. */
export function batchReadsEventTime(failure: Failure): boolean {
  return failure.spec.tables.some(({ watermark }) => watermark && batchSays(failure, watermark.column));
}

/** How the model joins a table in, where it does so once and by its name. */
export function batchJoinOf(failure: Failure, table: string): 'inner' | 'left' | undefined {
  const says = (prefix: string): boolean =>
    [table, `${table}_versions`, `${table}_history`].some((name) => batchSays(failure, `${prefix} ${name}`));
  if (says('left join') || says('left outer join')) return 'left';
  return says('join') && !batchSays(failure, / (right|full|semi|anti) /) ? 'inner' : undefined;
}

/** Whether the model names a column that the query's joins, filters and output never read: it may filter by it. */
export function batchReadsMore(failure: Failure): boolean {
  const terms = [
    ...(failure.trace.plan?.outputs ?? []),
    ...operators(failure, 'filter', ...JOINS).flatMap(({ conditions }) => conditions),
    ...operators(failure, ...JOINS).flatMap(({ keys }) => keys.flat()),
  ];
  const read = terms.flatMap(({ columns }) => columns.map(({ column }) => column));
  return failure.spec.tables.some(({ columns, watermark }) =>
    columns.some(({ name }) => name !== watermark?.column && !read.includes(name) && batchSays(failure, name)),
  );
}
