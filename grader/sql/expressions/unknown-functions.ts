import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { nearest } from '../../model/nearest.ts';
import { AGGREGATE_NAMES } from './aggregates/definitions.ts';
import { FUNCTIONS } from './functions/index.ts';

/** The scalar functions of Flink 2.2.0 that the reference engine lacks. */
export const LACKING_FUNCTIONS: readonly string[] = `
  OBJECT_OF OBJECT_UPDATE PARSE_JSON TRY_PARSE_JSON GROUP_ID PRINT SOURCE_WATERMARK STREAMRECORD_TIMESTAMP
  PROCTIME_MATERIALIZE AGG_DECIMAL_PLUS AGG_DECIMAL_MINUS HIVE_AGG_DECIMAL_PLUS
  ASSIGNMENT AUXILIARY_GROUP JSON_ARRAYAGG_ABSENT_ON_NULL JSON_ARRAYAGG_NULL_ON_NULL JSON_OBJECTAGG_ABSENT_ON_NULL
  JSON_OBJECTAGG_NULL_ON_NULL IS_JSON ML_EVALUATE ML_PREDICT VECTOR_SEARCH`
  .trim()
  .split(/\s+/);

/** Functions that Flink has, but refuses where this is asked, with the reason and the fix. */
const OUT_OF_PLACE: readonly { names: string; why: string }[] = [
  { names: 'NTILE CUME_DIST PERCENT_RANK', why: 'needs all the rows, so it does not run on a stream. Use ROW_NUMBER.' },
  { names: 'APPROX_COUNT_DISTINCT', why: 'does not run on a stream. Write COUNT(DISTINCT value).' },
  { names: 'CLASSIFIER PREV NEXT', why: 'belongs in MATCH_RECOGNIZE. Elsewhere, LAG gives an earlier row.' },
  { names: 'MATCH_ROWTIME MATCH_PROCTIME', why: 'belongs in the MEASURES of a MATCH_RECOGNIZE.' },
  { names: 'CUMULATE DESCRIPTOR', why: 'belongs in FROM, as in TABLE(CUMULATE(TABLE t, DESCRIPTOR(time), …)).' },
];

const WINDOW_ADVICE = 'To aggregate by period, use a window such as TUMBLE, whose results are final.';

/** Functions of other databases, with what to write on Flink. */
const BATCH_HABITS: readonly { code: string; names: string; advice: string }[] = [
  {
    code: 'date-trunc',
    names: 'DATE_TRUNC DATETRUNC TIMESTAMP_TRUNC',
    advice: `Write FLOOR(time TO HOUR). ${WINDOW_ADVICE}`,
  },
  { code: 'time-bucket', names: 'TIME_BUCKET DATE_BIN TIME_SLICE', advice: WINDOW_ADVICE },
  {
    code: 'date-diff',
    names: 'DATEDIFF DATE_DIFF TIMESTAMP_DIFF AGE',
    advice: 'Write TIMESTAMPDIFF(MINUTE, earlier, later).',
  },
  {
    code: 'date-add',
    names: 'DATEADD DATE_ADD DATE_SUB ADD_MONTHS',
    advice: "Add or subtract an interval: time + INTERVAL '1' DAY.",
  },
  {
    code: 'date-part',
    names: 'DATE_PART DATEPART DAY EPOCH EPOCH_MS',
    advice: 'Write EXTRACT(DAY FROM time), with the unit that you need.',
  },
  { code: 'strftime', names: 'STRFTIME TO_CHAR FORMAT_DATE', advice: "Write DATE_FORMAT(time, 'yyyy-MM-dd HH:mm')." },
  { code: 'strptime', names: 'STRPTIME STR_TO_DATE', advice: "Write TO_TIMESTAMP(text, 'yyyy-MM-dd HH:mm:ss')." },
  { code: 'date-function', names: 'DATE', advice: 'Write CAST(time AS DATE).' },
  { code: 'string-agg', names: 'STRING_AGG GROUP_CONCAT', advice: "Write LISTAGG(text, ',')." },
  {
    code: 'arg-max',
    names: 'ARG_MAX ARG_MIN ARGMAX ARGMIN MAX_BY MIN_BY',
    advice: 'Number the rows with ROW_NUMBER() OVER (PARTITION BY … ORDER BY …), and keep those numbered 1.',
  },
  {
    code: 'any-value',
    names: 'ANY_VALUE FIRST LAST',
    advice: 'Use FIRST_VALUE or LAST_VALUE, or add the column to GROUP BY.',
  },
  { code: 'count-if', names: 'COUNT_IF COUNTIF', advice: 'Write COUNT(*) FILTER (WHERE condition).' },
  { code: 'bool-agg', names: 'BOOL_OR BOOL_AND EVERY', advice: 'Use MAX of a condition for "any", and MIN for "all".' },
  { code: 'constructor', names: 'ARRAY MAP', advice: "Use square brackets: ARRAY[1, 2], or MAP['key', 1]." },
  { code: 'array-length', names: 'ARRAY_LENGTH ARRAY_SIZE SIZE', advice: 'Write CARDINALITY(array).' },
  { code: 'explode', names: 'EXPLODE FLATTEN', advice: 'Write CROSS JOIN UNNEST(array) AS u (item) in FROM.' },
  {
    code: 'collect-list',
    names: 'LIST COLLECT_LIST COLLECT_SET',
    advice: 'Write ARRAY_AGG(value), with or without DISTINCT.',
  },
  {
    code: 'struct',
    names: 'STRUCT NAMED_STRUCT STRUCT_PACK',
    advice: 'Write CAST(ROW(a, b) AS ROW<a INT, b STRING>).',
  },
  {
    code: 'json-extract',
    names: 'JSON_EXTRACT JSON_EXTRACT_STRING GET_JSON_OBJECT',
    advice: "Write JSON_VALUE(text, '$.name'), or JSON_QUERY for an object or an array.",
  },
  { code: 'nvl', names: 'NVL ISNULL', advice: 'Write COALESCE(value, fallback).' },
  { code: 'iif', names: 'IIF IFF', advice: 'Write IF(condition, a, b), or a CASE.' },
  { code: 'length', names: 'LENGTH LEN', advice: 'Write CHAR_LENGTH(text).' },
  {
    code: 'split-part',
    names: 'SPLIT_PART',
    advice: 'Write SPLIT_INDEX(text, separator, index), which counts from 0.',
  },
];

/** Why a name that is not in the registry cannot be called. */
export function unknownFunction(name: string, place: Place | undefined): Error {
  if (LACKING_FUNCTIONS.includes(name)) return unsupported(`the function ${name}`, place);
  const misplaced = OUT_OF_PLACE.find(({ names }) => names.split(' ').includes(name));
  if (misplaced) return new InvalidSubmission('function-misplaced', `${name} ${misplaced.why}`, place);
  const habit = BATCH_HABITS.find(({ names }) => names.split(' ').includes(name));
  if (habit)
    return new InvalidSubmission(`batch-${habit.code}`, `Flink SQL has no function ${name}. ${habit.advice}`, place);
  const similar = nearest(name, [...FUNCTIONS.keys(), ...AGGREGATE_NAMES, ...LACKING_FUNCTIONS]);
  const fix = similar ? `Did you mean ${similar}?` : "Check its name in Flink's list of built-in functions.";
  return new InvalidSubmission('unknown-function', `Flink SQL has no function ${name}. ${fix}`, place);
}
