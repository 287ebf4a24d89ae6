import type { Explanation } from './failure.ts';
import { unquoted } from './tokens.ts';

/** A habit that shows as a run of tokens, in the notation of `Failure.reads`. */
function habit(code: string, patterns: readonly string[], message: string): Explanation {
  return (failure) => {
    const distance = patterns.map((pattern) => failure.near(pattern)).find((found) => found !== undefined);
    return distance !== undefined && { code, message, token: failure.token(distance) };
  };
}

const doubleQuotes: Explanation = (failure) => {
  const token = failure.token(0);
  if (token?.kind !== 'double-quoted') return undefined;
  const text = /^[\w -]{1,40}$/.test(unquoted(token)) ? unquoted(token) : '…';
  const message = `Flink SQL has no double quotes. Write a string as '${text}', and a name as \`${text}\`.`;
  return { code: 'double-quotes', message };
};

const template: Explanation = (failure) => {
  const start = failure.near('{ {|%|#');
  if (start === undefined) return undefined;
  const argument = failure.reads(start + 2, 'REF ( <string>') ? failure.token(start + 4) : undefined;
  const name = argument && /^\w{1,40}$/.exec(unquoted(argument))?.[0];
  const fix = name ? `Write the table's name itself: ${name}.` : 'Write the SQL that it stands for.';
  const message = `This is a dbt or Jinja template, and nothing expands it here. ${fix}`;
  return { code: 'template-syntax', message, token: failure.token(start) };
};

/** What other dialects of SQL accept, and Flink does not. */
export const HABITS: readonly Explanation[] = [
  template,
  doubleQuotes,
  habit('double-colon-cast', ['::'], 'Flink SQL has no :: cast. Write CAST(x AS type).'),
  habit('json-arrow', ['- >'], "Flink SQL has no -> or ->> operator. Write JSON_VALUE(text, '$.path')."),
  habit('bang-equals', ['!='], 'Flink SQL has no != operator. Write <> for "not equal".'),
  habit('double-equals', ['=='], 'SQL compares with a single =.'),
  habit('null-safe-equals', ['<= >'], 'Flink SQL has no <=> operator. Write IS NOT DISTINCT FROM.'),
  habit('ilike', ['ILIKE'], "Flink SQL has no ILIKE. Write LOWER(x) LIKE 'pattern', with the pattern in lower case."),
  habit(
    'regexp-operator',
    ['RLIKE', '~', 'REGEXP <string>'],
    "Flink SQL has no such operator. Write REGEXP(x, 'pattern').",
  ),
  habit(
    'asof-join',
    ['ASOF JOIN|LEFT|INNER'],
    'Flink SQL has no ASOF JOIN. Its way to join each row to the version that was valid at its time is the temporal join: JOIN … FOR SYSTEM_TIME AS OF ….',
  ),
  habit(
    'semi-join',
    ['SEMI|ANTI JOIN'],
    'Flink SQL has no SEMI JOIN or ANTI JOIN keyword. Write WHERE EXISTS (…) or WHERE NOT EXISTS (…).',
  ),
  habit(
    'system-time-on-subquery',
    [') FOR SYSTEM_TIME'],
    'FOR SYSTEM_TIME AS OF follows the name of a table or view, never a subquery. Name the subquery with CREATE VIEW first.',
  ),
  (failure) =>
    failure.reads(0, 'FOR SYSTEM_TIME') && {
      code: 'alias-before-system-time',
      message:
        "FOR SYSTEM_TIME AS OF comes right after the table's name, and the alias after it: JOIN t FOR SYSTEM_TIME AS OF … AS alias.",
    },
  habit(
    'interval-syntax',
    ['INTERVAL <string>|<number>'],
    "An interval is a quoted number and then its unit, as in INTERVAL '1' HOUR. The units are SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER and YEAR; for less, write INTERVAL '0.5' SECOND.",
  ),
  habit('group-by-all', ['GROUP BY ALL'], 'Flink SQL has no GROUP BY ALL. List the columns to group by.'),
  habit('order-by-all', ['ORDER BY ALL'], 'Flink SQL has no ORDER BY ALL. List the columns to order by.'),
  habit(
    'distinct-on',
    ['DISTINCT ON'],
    'Flink SQL has no DISTINCT ON. Number the rows of each key with ROW_NUMBER() OVER (…), and keep the first.',
  ),
  habit(
    'star-modifier',
    ['* EXCEPT (', '* EXCLUDE|REPLACE|RENAME'],
    'Flink SQL cannot leave columns out of a *. List the columns that you want.',
  ),
  habit('select-top', ['SELECT TOP'], 'Flink SQL has no TOP. Write LIMIT n at the end of the query.'),
  habit(
    'limit-syntax',
    ['LIMIT <number> ,', 'OFFSET <number> LIMIT'],
    'Flink SQL writes this as LIMIT count OFFSET start.',
  ),
  habit(
    'time-zone-syntax',
    ['AT TIME ZONE', 'WITH TIME ZONE'],
    "Flink SQL has no such clause. A TIMESTAMP_LTZ is read in the zone that SET 'table.local-time-zone' names, and CONVERT_TZ(…) converts a time that is text.",
  ),
  habit('day-function', ['DAY ('], 'Flink SQL has no DAY function. Write DAYOFMONTH(x) or EXTRACT(DAY FROM x).'),
  (failure) => failure.word(0) === '#' && { code: 'hash-comment', message: 'A comment starts with --, not with #.' },
];
