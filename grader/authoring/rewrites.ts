// Other spellings of a query, which keep its meaning.
import { at } from '../model/arrays.ts';
import { type Edit, QueryText, type Span } from '../sql/syntax/query-text.ts';
import { applyEach, type Mutant } from './mutate/mutant.ts';

const JOIN_WORDS = /^(LEFT|RIGHT|FULL|INNER|OUTER)$/;
const MIRRORED: Readonly<Record<string, string>> = { LEFT: 'RIGHT', RIGHT: 'LEFT' };
const NAME = 'rewritten_query';

/** Some may be no valid query, as a temporal join with its sides swapped is not. */
export function rewritesOf(text: string): Mutant[] {
  const query = new QueryText(text);
  const source = ({ from, to }: Span): string => text.slice(at(query.tokens, from).start, at(query.tokens, to - 1).end);
  return applyEach(text, [...swappedJoins(query, source), ...wrappings(query, source)]);
}

function swappedJoins(query: QueryText, source: (span: Span) => string): Edit[] {
  return query.find('FROM').flatMap(({ to: start }) => {
    const level = [...query.level(start)];
    const end = level.find((index) => /^(WHERE|GROUP|HAVING|QUALIFY|UNION|SELECT|;|,)$/.test(query.word(index)));
    const clause = level.filter((index) => index < (end ?? query.tokens.length));
    const joins = clause.filter((index) => query.word(index) === 'JOIN');
    return joins.flatMap((join, number) => {
      const condition = clause.find((index) => index > join && /^(ON|USING|JOIN)$/.test(query.word(index)));
      let first = join;
      while (JOIN_WORDS.test(query.word(first - 1))) first--;
      if (condition === undefined || query.word(condition) === 'JOIN' || first === start) return [];
      const [left, right] = [source({ from: start, to: first }), source({ from: join + 1, to: condition })];
      const type = MIRRORED[query.word(first)] ?? (query.word(first) === 'FULL' ? 'FULL' : '');
      const swapped = `${right} ${type} JOIN ${number > 0 ? `(${left})` : left}`;
      return query.replace({ from: start, to: condition }, swapped, 'with the sides of a join swapped');
    });
  });
}

/** The last statement's query, in a CTE and in a view. */
function wrappings(query: QueryText, source: (span: Span) => string): Edit[] {
  let to = query.tokens.length;
  while (query.word(to - 1) === ';') to--;
  const start = query.find(';').findLast((span) => span.to < to)?.to ?? 0;
  const from = [...query.level(start, to)].find((index) => /^(SELECT|WITH)$/.test(query.word(index)));
  if (from === undefined) return [];
  const [head, body] = [from > start ? source({ from: start, to: from }) : '', source({ from, to })];
  const whole = { from: start, to };
  return [
    query.replace(whole, `${head} WITH ${NAME} AS (${body}) SELECT * FROM ${NAME}`, 'in a CTE'),
    query.replace(whole, `CREATE TEMPORARY VIEW ${NAME} AS ${body}; ${head} SELECT * FROM ${NAME}`, 'in a view'),
  ];
}
