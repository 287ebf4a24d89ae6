import type { Edit, QueryText } from '../../sql/syntax/query-text.ts';

const AFTER_THE_KEYS = /^(\)|;|LIMIT|OFFSET|FETCH|ROWS|RANGE|MEASURES|ONE|ALL|AFTER|PATTERN)$/;

/** Drops a query's ORDER BY, and each tie-breaker of any. That of an OVER cannot go whole, or Flink would refuse it. */
export function orderEdits(query: QueryText): Edit[] {
  return query.find('ORDER', 'BY').flatMap(({ from, to: first }) => {
    const opening = query.word(startOfLevel(query, from));
    const ofWindow = opening === 'ORDER' || opening === 'PARTITION';
    const ofQuery = /^(SELECT|WITH|\(|)$/.test(opening);
    // Flink ignores one inside an aggregate.
    if (!ofWindow && !ofQuery) return [];
    const to = [...query.level(first)].find((index) => AFTER_THE_KEYS.test(query.word(index))) ?? query.tokens.length;
    const tieBreakers = query.items({ from: first, to }).slice(1);
    return [
      ...(ofQuery ? [query.replace({ from, to }, '', 'drop ORDER BY')] : []),
      ...tieBreakers.map((key) =>
        query.replace({ ...key, from: key.from - 1 }, '', `drop ORDER BY ${query.show(key)}`),
      ),
    ];
  });
}

/** The first token in the parentheses around this one, or -1 outside any. */
function startOfLevel(query: QueryText, index: number): number {
  const around = query.find('(').filter(({ from }) => from < index && index < query.inside(from).to);
  return around.at(-1)?.to ?? -1;
}
