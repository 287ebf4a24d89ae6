import { type Form, forms } from './nested.ts';
import type { FlatType } from './relation.ts';
import { flinkOnly } from './sql.ts';

// The less common built-in functions. A random one is used only where its value cannot show.

const OF_INTEGER: readonly Form[] = [
  ['text', (x) => flinkOnly(`PRINTF('%03d|%-4s|%x', ${x}, ${x}, ${x})`)],
  ...forms({
    text: ['BIN(%)', 'HEX(%)', 'CHR(% + 64)', 'TYPEOF(%)', "ELT(%, 'ada', 'bo')", 'FROM_UNIXTIME(% * 4000)'],
    int: ['HASH_CODE(%)', 'CAST(SIGN(% - 2) AS INT)', 'CAST(GREATEST(%, 2) AS INT) + RAND_INTEGER(1)'],
    double: ['POWER(%, 2)', 'FLOOR(RAND()) + %'],
  }),
];

export const OF_FUNCTIONS: Readonly<Record<FlatType, readonly Form[]>> = {
  int: OF_INTEGER,
  bigint: OF_INTEGER,
  decimal: [
    ['text', (x) => flinkOnly(`PRINTF('%,.1f', CAST(${x} AS DOUBLE))`)],
    ...forms({ text: ['TYPEOF(%)', 'JSON_STRING(%)'], decimal: ['TRUNCATE(%, 1)', 'LEAST(%, 2.5)'] }),
  ],
  double: [
    ['text', (x) => flinkOnly(`PRINTF('%.2e', ${x})`)],
    ...forms({ text: ['TYPEOF(%)'], int: ['HASH_CODE(%)'], double: ['CEIL(SQRT(ABS(%)))'] }),
  ],
  text: [
    ['text', (x) => flinkOnly(`PRINTF('<%5s>', ${x})`)],
    ...forms({
      text: [
        "TRANSLATE(%, 'ao', 'o')",
        "BTRIM(%, 'a')",
        "DECODE(ENCODE(%, 'UTF-16BE'), 'UTF-16BE')",
        "DECODE(UNHEX(HEX(%)), 'UTF-8')",
        "URL_DECODE(URL_ENCODE(% || ' &'))",
        "PARSE_URL('http://shop/?q=' || %, 'QUERY', 'q')",
        "REGEXP_SUBSTR(%, '[a-c][do]')",
        'JSON_UNQUOTE(JSON_QUOTE(%))',
        'LEFT(SHA2(%, 256), 4)',
        'CURRENT_DATABASE() || %',
        'TYPEOF(%)',
      ],
      int: ['HASH_CODE(%)', "REGEXP_COUNT(%, 'a')", "REGEXP_INSTR(%, 'd|y')", 'CHAR_LENGTH(UUID() || %)'],
      boolean: ["STARTSWITH(%, 'a')", "ENDSWITH(%, 'o')"],
      array: ["REGEXP_EXTRACT_ALL(%, '([a-c])')"],
    }),
  ],
  time: forms({
    text: ["CONVERT_TZ(DATE_FORMAT(%, 'yyyy-MM-dd HH:mm:ss'), 'UTC', 'Asia/Kolkata')"],
    bigint: ['DAYOFWEEK(%) + MINUTE(%)'],
  }),
  boolean: forms({ int: ['HASH_CODE(%)'], text: ['TYPEOF(%)', 'JSON_STRING(%)'] }),
};
