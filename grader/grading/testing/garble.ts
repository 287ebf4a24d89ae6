import type { Random } from '../../model/random.ts';
import { tokenize } from '../../sql/syntax/tokens.ts';

/** Tokens that can stand in for each other, so that most garbled queries still parse and reach the planner. */
const FAMILIES = [
  'LEFT RIGHT FULL INNER CROSS NATURAL',
  'COUNT SUM AVG MIN MAX FIRST_VALUE LAST_VALUE LISTAGG STDDEV LAG ROW_NUMBER RANK',
  'TUMBLE HOP CUMULATE SESSION',
  'UNION INTERSECT EXCEPT',
  'SECOND MINUTE HOUR DAY MONTH YEAR',
  'INT BIGINT DOUBLE STRING DATE TIMESTAMP TIMESTAMP_LTZ BOOLEAN DECIMAL',
  'window_start window_end window_time',
  '= <> < <= > >= + - * / % || LIKE',
  'AND OR',
  'ASC DESC',
  'ROWS RANGE',
  'WHERE HAVING QUALIFY',
].map((family) => family.split(' '));

const VALUES = "NULL TRUE * 0 1 -1 2147483648 0.000000001 1e308 '' '0' '-1' '1' 'x' PROCTIME()".split(' ');

const AROUND_VALUES = [
  'SUM(%)',
  'COUNT(DISTINCT %)',
  'MAX(%) OVER (ORDER BY %)',
  'CAST(% AS STRING)',
  'COALESCE(%, NULL)',
  '(SELECT %)',
  '(%, %)',
  'CASE WHEN % IS NULL THEN % END',
  "% + INTERVAL '1' HOUR",
];

const AROUND_QUERIES = [
  'SELECT DISTINCT * FROM (%)',
  'SELECT COUNT(*) FROM (%)',
  'SELECT * FROM (%) ORDER BY 1 LIMIT 2',
  '(%) EXCEPT ALL (%)',
  'WITH w AS (%) SELECT * FROM w NATURAL FULL JOIN w AS v',
  'SELECT * FROM (%) WHERE NOT EXISTS (%)',
];

/** Makes one random edit to a query. `donor` is another query, which may give it some of its words. */
export function garble(sql: string, donor: string, random: Random): string {
  const words = wordsOf(sql);
  if (words.length === 0) return donor;
  const names = words.filter((word) => /^[a-z]/.test(word));
  const [anywhere, length] = [random.below(words.length), 1 + random.below(8)];
  const replace = (fits: (word: string) => unknown, by: (word: string) => string): void => {
    const places = words.flatMap((word, index) => (fits(word) ? [index] : []));
    const place = places.length > 0 ? random.pick(places) : undefined;
    if (place !== undefined) words[place] = by(words[place]);
  };
  const familyOf = (word: string) => FAMILIES.find((family) => family.includes(word));
  const isValue = (word: string) => /^[a-z\d']/.test(word);
  const piece = (from: string[]) => from.slice(random.below(from.length)).slice(0, length);

  random.pick([
    () => replace(familyOf, (word) => random.pick(familyOf(word))),
    () => replace(familyOf, (word) => random.pick(familyOf(word))),
    () => replace(isValue, () => random.pick([...names, 'x'])),
    () => replace(isValue, () => random.pick(VALUES)),
    () => replace(isValue, (word) => random.pick(AROUND_VALUES).replaceAll('%', () => word)),
    () => words.splice(anywhere, length),
    () => words.splice(anywhere, random.below(2) * length, ...piece(random.pick([words, wordsOf(donor)]))),
    () => {
      const query = words.splice(words.lastIndexOf(';') + 1).join(' ');
      words.push(random.pick(AROUND_QUERIES).replaceAll('%', () => query));
    },
  ])();
  return words.join(' ');
}

/** A qualified name is one word, and the last semicolon is none. */
function wordsOf(sql: string): string[] {
  const words: string[] = [];
  for (const { text } of tokenize(sql)) {
    const continues = text === '.' || words.at(-1)?.endsWith('.');
    words.push(continues ? (words.pop() ?? '') + text : text);
  }
  return words.at(-1) === ';' ? words.slice(0, -1) : words;
}
