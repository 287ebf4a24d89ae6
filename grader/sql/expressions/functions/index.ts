import { arithmetic } from './arithmetic.ts';
import { casts } from './casts.ts';
import { clock } from './clock.ts';
import { comparison } from './comparison.ts';
import { conditional } from './conditional.ts';
import type { SqlFunction } from './definition.ts';
import { encodings } from './encodings.ts';
import { json } from './json.ts';
import { logic } from './logic.ts';
import { math } from './math.ts';
import { patterns } from './patterns.ts';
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
  json,
  timeUnits,
  timeFormats,
  clock,
];

/** Every scalar function and operator that the reference engine runs. */
export const FUNCTIONS: ReadonlyMap<string, SqlFunction> = new Map(FAMILIES.flatMap(Object.entries));
