import type { Edit } from './mutant.ts';
import type { Query, Span } from './query.ts';

const CLAUSES = ['WHERE', 'ON', 'HAVING', 'QUALIFY'];
const ENDS_A_CLAUSE = new Set([
  ...CLAUSES,
  ...['GROUP', 'ORDER', 'LIMIT', 'FETCH', 'WINDOW', 'UNION', 'EXCEPT', 'INTERSECT', ';', ',', ')'],
  ...['JOIN', 'LEFT', 'RIGHT', 'FULL', 'INNER', 'CROSS', 'NATURAL'],
]);

/** The condition of each WHERE, ON, HAVING and QUALIFY. */
export function conditionsOf(query: Query): Span[] {
  const isCall = (index: number): boolean => /^(LEFT|RIGHT)$/.test(query.word(index)) && query.word(index + 1) === '(';
  return CLAUSES.flatMap((clause) => query.find(clause)).flatMap(({ to: from }) => {
    const ends = (index: number): boolean => ENDS_A_CLAUSE.has(query.word(index)) && !isCall(index);
    const to = [...query.level(from)].find(ends) ?? query.tokens.length;
    return to > from ? { from, to } : [];
  });
}

/** Drops each operand of an AND or an OR, at any depth, and leaves out each end of a BETWEEN. */
export function predicateEdits(query: Query): Edit[] {
  return conditionsOf(query).flatMap((condition) => {
    const whole = query.replace(condition, 'TRUE', `drop ${query.show(condition)}`);
    return [...(operandsOf(query, condition).length === 1 ? [whole] : []), ...editsWithin(query, condition)];
  });
}

function editsWithin(query: Query, span: Span): Edit[] {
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

/** Splits at the loosest connector there is. The AND of a BETWEEN is none. */
function operandsOf(query: Query, { from, to }: Span): Span[] {
  const connectors: number[] = [];
  let inBetween = false;
  for (const index of query.level(from, to)) {
    const word = query.word(index);
    if (word === 'OR' || (word === 'AND' && !inBetween)) connectors.push(index);
    if (word === 'BETWEEN' || word === 'AND') inBetween = word === 'BETWEEN';
  }
  const ors = connectors.filter((index) => query.word(index) === 'OR');
  const cuts = ors.length > 0 ? ors : connectors;
  return [from - 1, ...cuts].map((cut, index) => ({ from: cut + 1, to: cuts[index] ?? to }));
}

function betweenEdits(query: Query, span: Span): Edit[] {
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
