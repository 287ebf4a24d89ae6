// What means one thing in DuckDB, or in everyday speech, and another in Flink.
import type { QueryText, Span } from '../../sql/syntax/query-text.ts';
import type { Mend } from '../mend.ts';
import { shortened } from '../words.ts';

function callsOf(query: QueryText, name: string): { text: string; inner: Span; args: Span[] }[] {
  return query.find(name, '(').map(({ from }) => {
    const inner = query.inside(from + 1);
    return { text: shortened(query.show({ from, to: inner.to + 1 })), inner, args: query.items(inner) };
  });
}

export function integerArithmetic(query: QueryText): Mend[] {
  const overflow = 'has the type of its operands in Flink. An INT wraps round past 2147483647, with no error.';
  const products = query.find('*').filter(({ from }) => !/^(SELECT|[(.,])$/.test(query.word(from - 1)));
  return [
    ...query.find('/').map((span) => ({
      code: 'integer-division',
      message: 'In Flink, one integer divided by another is an integer: 7 / 2 is 3. In DuckDB it is 3.5.',
      edits: [query.replace(span, '* 1e0 /')],
    })),
    ...callsOf(query, 'AVG').map(({ text, inner }) => ({
      code: 'integer-average',
      message: `${text} has the type of its argument in Flink, so an average of integers loses its fraction. In DuckDB it keeps it.`,
      edits: [query.replace(inner, `1e0 * (${query.source(inner)})`)],
    })),
    ...callsOf(query, 'SUM').map(({ text, inner }) => ({
      code: 'integer-overflow',
      message: `${text} ${overflow}`,
      edits: [query.replace(inner, `CAST(1 AS BIGINT) * (${query.source(inner)})`)],
    })),
    ...products.map((span) => ({
      code: 'integer-overflow',
      message: `A product ${overflow}`,
      edits: [query.replace(span, '* CAST(1 AS BIGINT) *')],
    })),
  ];
}

export function nullInList(query: QueryText): Mend[] {
  return query.find('NOT', 'IN', '(', 'SELECT').map(({ from }) => {
    const subquery = query.inside(from + 2);
    const message =
      'Once its subquery holds a NULL, NOT IN is true of no row: the NULL might be any value. NOT EXISTS has no such trap.';
    const known = `SELECT v FROM (${query.source(subquery)}) AS listed (v) WHERE v IS NOT NULL`;
    return { code: 'not-in-with-null', message, edits: [query.replace(subquery, known)] };
  });
}

/** The letter that was written, what it means, and the one that was meant. */
const PATTERN_SLIPS = [
  ['YYYY', 'the year that the week belongs to', 'yyyy'],
  ['DD', 'the day of the year', 'dd'],
  ['hh', 'the hour from 1 to 12', 'HH'],
  ['MM', 'the month', 'mm'],
  ['mm', 'the minute', 'MM'],
  ['SS', 'a fraction of a second', 'ss'],
] as const;

export function datePattern(query: QueryText): Mend[] {
  const calls = ['DATE_FORMAT', 'TO_TIMESTAMP', 'TO_DATE', 'FROM_UNIXTIME', 'UNIX_TIMESTAMP'].flatMap((name) =>
    callsOf(query, name),
  );
  const patterns = calls.flatMap(({ args }) => args.slice(1, 2));
  return [...new Set(patterns.map((span) => query.source(span)))].flatMap((pattern) =>
    PATTERN_SLIPS.flatMap(([written, meaning, meant]) =>
      [...pattern.matchAll(new RegExp(written, 'g'))].map(({ index }) => {
        const mended = pattern.slice(0, index) + meant + pattern.slice(index + written.length);
        return {
          code: 'wrong-date-pattern',
          message: `In ${shortened(pattern)}, ${written} is ${meaning}. Letter case counts in a date pattern.`,
          edits: patterns.filter((span) => query.source(span) === pattern).map((span) => query.replace(span, mended)),
        };
      }),
    ),
  );
}

export function misreadArguments(query: QueryText): Mend[] {
  const mends = (name: string, count: number, fault: string, mended: (args: string[]) => string): Mend[] =>
    callsOf(query, name)
      .filter(({ args }) => args.length >= count)
      .map(({ text, inner, args }) => ({
        code: 'misread-function',
        message: `${text} ${fault}`,
        edits: [query.replace(inner, mended(args.map((arg) => query.source(arg))))],
      }));
  return [
    ...mends(
      'TIMESTAMPDIFF',
      3,
      'counts from its first time to its second, so its sign is the wrong way round.',
      ([unit, a, b]) => `${unit}, ${b}, ${a}`,
    ),
    ...mends(
      'SPLIT_INDEX',
      3,
      'counts its parts from 0.',
      ([text, separator, index]) => `${text}, ${separator}, ${index} - 1`,
    ),
    ...mends(
      'TO_TIMESTAMP_LTZ',
      2,
      'reads its number in the wrong unit: precision 0 is seconds, and 3 is milliseconds.',
      ([number, precision]) => `${number}, ${precision === '0' ? 3 : 0}`,
    ),
    ...mends('CONCAT', 2, 'is NULL in Flink as soon as one part is. DuckDB leaves such a part out.', (parts) =>
      parts.map((part) => `COALESCE(${part}, '')`).join(),
    ),
  ];
}
