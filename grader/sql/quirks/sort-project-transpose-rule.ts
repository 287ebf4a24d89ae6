import { trim } from '../logical/build.ts';
import { fieldsOf, isIdentity } from '../logical/traverse.ts';
import { calcOf, readByCalc } from '../optimize/calc.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { computedCount } from './flink-cost.ts';
import { rowCount } from './flink-rel-md-row-count.ts';

/** Flink projects after a LIMIT where it can, since fewer rows are left. The limit then sees every column change. */
export const projectAfterLimit: Rule = (sort) => {
  if (sort.kind !== 'sort' || sort.limit === undefined || sort.input.kind !== 'project') return undefined;
  const { input, items } = sort.input;
  const saves = rowCount(sort) < rowCount(input) && (input.kind !== 'filter' || computedCount(items) > 0);
  if (!saves && !isIdentity(sort.input)) return undefined;
  const fields = fieldsOf(input);
  const order = sort.order.flatMap((key) => {
    const source = items.find(({ field }) => field.id === key.field.id)?.expr;
    const field = source?.kind === 'column' && fields.find(({ id }) => id === source.index);
    return field ? [{ ...key, field }] : [];
  });
  if (order.length < sort.order.length) return undefined;
  const read = readByCalc(calcOf(sort.input));
  return { ...sort.input, input: { ...sort, order, input: input.kind === 'filter' ? trim(input, read) : input } };
};
