import { arithmetic } from './arithmetic.ts';
import { arrays } from './arrays.ts';
import { casts } from './casts.ts';
import { charsets } from './charsets.ts';
import { clock } from './clock.ts';
import { comparison } from './comparison.ts';
import { conditional } from './conditional.ts';
import type { SqlFunction } from './definition.ts';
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

/** Every scalar function and operator that the reference engine runs. */
export const FUNCTIONS: ReadonlyMap<string, SqlFunction> = new Map(FAMILIES.flatMap(Object.entries));
