// What the exercise wants, going by its batch model. In doubt, a rule stays silent.
import { JOINS, operators } from './plan.ts';
import type { Failure } from './rule.ts';

/** Whether the model names a table or a column. */
export function batchReads({ model }: Failure, name: string): boolean {
  return model.tables.has(name.toLowerCase()) || model.columns.has(name.toLowerCase());
}

/** The columns that the model's only ROW_NUMBER is partitioned by, where they are plain names. */
export function batchPartition({ model }: Failure): readonly string[] | undefined {
  const [only, ...others] = model.windows.filter(({ name }) => name === 'row_number');
  return others.length === 0 && only?.partition?.length ? only.partition : undefined;
}

/** Whether the model wants a table's rows as they were at some time. */
export function batchReadsVersions(failure: Failure, table: string): boolean {
  return batchReads(failure, `${table}_versions`);
}

/** Whether the model's answer may depend on a table's event time. */
export function batchReadsEventTime(failure: Failure): boolean {
  return failure.spec.tables.some(({ watermark }) => watermark && batchReads(failure, watermark.column));
}

/** How the model joins a table in, where it does so by its name. */
export function batchJoinOf({ model }: Failure, table: string): 'inner' | 'left' | undefined {
  const names = ['', '_versions', '_history'].map((suffix) => table.toLowerCase() + suffix);
  const types = model.joins.filter((join) => names.includes(join.table ?? '')).map(({ type }) => type);
  if (types.includes('left')) return 'left';
  const plain = model.joins.every(({ type }) => type === 'inner' || type === 'left');
  return types.includes('inner') && plain ? 'inner' : undefined;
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
    columns.some(({ name }) => name !== watermark?.column && !read.includes(name) && batchReads(failure, name)),
  );
}
