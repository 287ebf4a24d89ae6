import type { FieldType, FlatType, NestedType } from './relation.ts';
import { dialects, flinkOnly, type Sql } from './sql.ts';

// Expressions that build or read nested values and JSON, and times that depend on the zone.

/** The type of a result, and how to write it for a column. */
export type Form = readonly [FieldType, (x: string) => string | Sql];

/** Flink's alone, with `%` for the column. */
export function forms(byType: Partial<Record<FieldType, readonly string[]>>): Form[] {
  return Object.entries(byType).flatMap(([type, texts]) =>
    texts.map((text): Form => [type as FieldType, (x) => flinkOnly(text.replaceAll('%', x))]),
  );
}

export const OF_NESTED: Readonly<Record<NestedType, readonly Form[]>> = {
  array: [
    ['text', (x) => `${x}[1]`],
    ['int', (x) => dialects(`CARDINALITY(${x})`, `len(${x})`)],
    ['array', (x) => dialects(`ARRAY_REVERSE(${x})`, `list_reverse(${x})`)],
    ...forms({
      text: ["ARRAY_JOIN(%, '+')", 'ARRAY_MAX(%)', 'CAST(% AS STRING)'],
      int: ["ARRAY_POSITION(%, 'bo')"],
      array: [
        'ARRAY_DISTINCT(%)',
        'ARRAY_SORT(%, FALSE)',
        'ARRAY_SLICE(%, 2)',
        "ARRAY_APPEND(%, 'cy')",
        "ARRAY_REMOVE(%, 'ada')",
        "ARRAY_UNION(%, ARRAY['bo', 'ada'])",
        "ARRAY_EXCEPT(%, ARRAY['cy'])",
        "COALESCE(%, ARRAY['ada'])",
      ],
      json: ['JSON_STRING(%)', "JSON_OBJECT('list' VALUE %)"],
    }),
  ],
  map: [
    ['int', (x) => `${x}['ada']`],
    ...forms({
      int: ['CARDINALITY(%)', 'ARRAY_MIN(MAP_VALUES(%))'],
      array: ['ARRAY_SORT(MAP_KEYS(%))'],
      map: ["MAP_UNION(%, MAP['bo', 7])"],
      json: ['JSON_STRING(%)'],
    }),
  ],
  multiset: forms({ json: ['JSON_STRING(%)'] }),
  row: [
    ['text', (x) => `${x}.town`],
    ['int', (x) => `${x}.zip`],
    ...forms({ text: ['CAST(% AS STRING)'], json: ["JSON_OBJECT('at' VALUE %, 'n' VALUE %.zip ABSENT ON NULL)"] }),
  ],
  json: forms({
    text: ["JSON_VALUE(%, '$.name')", "JSON_VALUE(%, 'lax $.list[0]' DEFAULT 'cy' ON EMPTY)"],
    int: ["JSON_VALUE(%, '$.n' RETURNING INT)"],
    array: ["JSON_QUERY(%, '$.list' RETURNING ARRAY<STRING>)"],
    json: ["JSON_QUERY(%, '$.list' WITH CONDITIONAL WRAPPER)", "JSON_QUERY(%, 'lax $..n')"],
  }),
};

const INSTANT = 'CAST(CAST(% AS TIMESTAMP(3)) AS TIMESTAMP_LTZ(3))';

export const OF_FLAT: Readonly<Partial<Record<FlatType, readonly Form[]>>> = {
  int: forms({
    map: ["MAP[CAST('ada' AS STRING), %, 'bo', 1]"],
    row: ["CAST(ROW('ada', %) AS ROW<town STRING, zip INT>)"],
    json: ["JSON_OBJECT('n' VALUE %)"],
  }),
  text: forms({
    array: ["ARRAY[%, 'bo']", "SPLIT(%, 'd')"],
    json: ["JSON_OBJECT('name' VALUE %)", 'JSON_ARRAY(%, 1)'],
  }),
  time: forms({
    bigint: ['UNIX_TIMESTAMP(CAST(% AS STRING))', "HOUR(TO_TIMESTAMP_LTZ(DATE_FORMAT(%, 'yyyy-MM-dd HH:mm:ss')))"],
    text: [
      "DATE_FORMAT(%, 'YYYY-ww EEE h:mm a')",
      `JSON_STRING(FLOOR(${INSTANT} TO DAY))`,
      "CAST(CAST(DATE_FORMAT(%, 'yyyy-MM-dd HH:mm:ss.SSSmmHH') AS TIMESTAMP(9)) AS STRING)",
    ],
  }),
};

export const TESTS: Readonly<Record<NestedType, readonly string[]>> = {
  array: ["ARRAY_CONTAINS(%, 'ada')", 'CARDINALITY(%) > 1', "%[1] <> 'bo'", "COALESCE(% = ARRAY['ada'], FALSE)"],
  map: ["%['ada'] > 1", "%['bo'] IS NULL", 'CARDINALITY(%) > 0'],
  multiset: ['% IS NOT NULL'],
  row: ["%.town = 'ada'", '%.zip > 1', '% IS NOT NULL'],
  json: ['% IS JSON OBJECT', "JSON_EXISTS(%, '$.n')", "JSON_VALUE(%, '$.name') <> 'bo'"],
};
