// Finds a script's conditions among its tokens.
import type { QueryText, Span } from './query-text.ts';

const CLAUSES = ['WHERE', 'ON', 'HAVING', 'QUALIFY'];
const ENDS_A_CLAUSE = new Set([
  ...CLAUSES,
  ...['GROUP', 'ORDER', 'LIMIT', 'FETCH', 'WINDOW', 'UNION', 'EXCEPT', 'INTERSECT', ';', ',', ')'],
  ...['JOIN', 'LEFT', 'RIGHT', 'FULL', 'INNER', 'CROSS', 'NATURAL'],
]);

/** The condition of each WHERE, ON, HAVING and QUALIFY. */
export function conditionsOf(query: QueryText): Span[] {
  const isCall = (index: number): boolean => /^(LEFT|RIGHT)$/.test(query.word(index)) && query.word(index + 1) === '(';
  return CLAUSES.flatMap((clause) => query.find(clause)).flatMap(({ to: from }) => {
    const ends = (index: number): boolean => ENDS_A_CLAUSE.has(query.word(index)) && !isCall(index);
    const to = [...query.level(from)].find(ends) ?? query.tokens.length;
    return to > from ? { from, to } : [];
  });
}

/** Splits at the loosest connector there is. The AND of a BETWEEN is none. */
export function operandsOf(query: QueryText, { from, to }: Span): Span[] {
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
