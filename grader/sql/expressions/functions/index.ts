import { arithmetic } from './arithmetic.ts';
import { arrays } from './arrays.ts';
import { casts } from './casts.ts';
import { charsets } from './charsets.ts';
import { clock } from './clock.ts';
import { comparison } from './comparison.ts';
import { conditional } from './conditional.ts';
import { type SqlFunction, typingNull } from './definition.ts';
import { encodings } from './encodings.ts';
import { inspection } from './inspection.ts';
import { jsonInput } from './json-input.ts';
import { jsonOutput } from './json-output.ts';
import { logic } from './logic.ts';
import { maps } from './maps.ts';
import { math } from './math.ts';
import { nested } from './nested.ts';
import { patterns } from './patterns.ts';
import { random } from './random.ts';
import { strings } from './strings.ts';
import { timeFormats } from './time-formats.ts';
import { timeUnits } from './time-units.ts';

const FAMILIES = [
  logic,
  comparison,
  conditional,
  casts,
  arithmetic,
  math,
  strings,
  patterns,
  encodings,
  charsets,
  inspection,
  random,
  nested,
  arrays,
  maps,
  jsonInput,
  jsonOutput,
  timeUnits,
  timeFormats,
  clock,
];

/** Flink's newer functions give a bare NULL the type that they need. The older ones refuse it. */
const TYPES_NULL =
  /^(ARRAY_(JOIN|SORT|SLICE)|SPLIT|JSON(_QUOTE|_UNQUOTE)?|BTRIM|URL_.*|REGEXP_(COUNT|INSTR|SUBSTR|EXTRACT_ALL)|(STARTS|ENDS)WITH|UNHEX|TO_TIMESTAMP_LTZ)$/;

/** Every scalar function and operator that the reference engine runs. */
export const FUNCTIONS: ReadonlyMap<string, SqlFunction> = new Map(
  FAMILIES.flatMap(Object.entries).map(([name, definition]) => [
    name,
    TYPES_NULL.test(name) ? typingNull(definition) : definition,
  ]),
);
