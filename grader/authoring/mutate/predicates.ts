import { conditionsOf, operandsOf } from '../../sql/syntax/conditions.ts';
import type { Edit, QueryText, Span } from '../../sql/syntax/query-text.ts';

/** Drops each operand of an AND or an OR, at any depth, and leaves out each end of a BETWEEN. */
export function predicateEdits(query: QueryText): Edit[] {
  return conditionsOf(query).flatMap((condition) => {
    if (query.show(condition) === 'TRUE') return [];
    const whole = query.replace(condition, 'TRUE', `drop ${query.show(condition)}`);
    return [...(operandsOf(query, condition).length === 1 ? [whole] : []), ...editsWithin(query, condition)];
  });
}

function editsWithin(query: QueryText, span: Span): Edit[] {
  const operands = operandsOf(query, span);
  if (operands.length > 1) {
    return operands.flatMap((operand, index) => {
      const withConnector = index === 0 ? { ...operand, to: operand.to + 1 } : { ...operand, from: operand.from - 1 };
      return [query.replace(withConnector, '', `drop ${query.show(operand)}`), ...editsWithin(query, operand)];
    });
  }
  const parenthesized = query.word(span.from) === '(' && [...query.level(span.from, span.to)].length === 1;
  if (!parenthesized) return betweenEdits(query, span);
  return query.word(span.from + 1) === 'SELECT' ? [] : editsWithin(query, { from: span.from + 1, to: span.to - 1 });
}

function betweenEdits(query: QueryText, span: Span): Edit[] {
  const level = [...query.level(span.from, span.to)];
  const [between, and] = ['BETWEEN', 'AND'].map((word) => level.find((index) => query.word(index) === word));
  if (between === undefined || and === undefined || level.some((index) => query.word(index) === 'NOT')) return [];
  const value = query.source({ from: span.from, to: between });
  const [low, high] = [query.source({ from: between + 1, to: and }), query.source({ from: and + 1, to: span.to })];
  return [
    query.replace(span, `${value} > ${low} AND ${value} <= ${high}`, 'BETWEEN -> > and <='),
    query.replace(span, `${value} >= ${low} AND ${value} < ${high}`, 'BETWEEN -> >= and <'),
    query.replace(span, `${value} <= ${high}`, 'BETWEEN -> <='),
    query.replace(span, `${value} >= ${low}`, 'BETWEEN -> >='),
  ];
}
