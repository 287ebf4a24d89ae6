import { arrayOf, type DataType, mapOf, partType, rowOf, STRING } from '../../../model/types.ts';
import { type Entry, type Mapping, mappingOf, type Row, valueKey } from '../../../model/values.ts';
import type { Expr } from '../expr.ts';
import { limited, quoted, runtimeError } from '../failures.ts';
import { inStringHashOrder } from '../values/java-hash.ts';
import { javaRegex } from '../values/java-regex.ts';
import { ofAlike } from './arrays.ts';
import {
  type Family,
  lastResult,
  nullable,
  type Operation,
  ownType,
  prepared,
  type SqlFunction,
  scalar,
  typeAt,
} from './definition.ts';

/** The keys (0) or the values (1). */
function side(index: number): SqlFunction {
  const type = (args: readonly Expr[]): DataType => arrayOf(partType(ownType(args), index));
  return scalar('map', type, ({ entries }: Mapping) => entries.map((entry) => entry[index] ?? null));
}

function fromArrays(keys: Row, values: Row): Mapping {
  if (keys.length !== values.length) {
    throw runtimeError(
      `MAP_FROM_ARRAYS is given ${keys.length} keys and ${values.length} values`,
      'Give it as many of each.',
    );
  }
  return limited(mappingOf(keys.map((key, index) => [key, values[index] ?? null])), 'MAP_FROM_ARRAYS');
}

/** The later map wins, and its entries come first. */
function union(earlier: Mapping, later: Mapping): Mapping {
  const taken = new Set(later.entries.map(([key]) => valueKey(key)));
  const entries = [...later.entries, ...earlier.entries.filter(([key]) => !taken.has(valueKey(key)))];
  return limited({ entries }, 'MAP_UNION');
}

/** Java's `String.split`, but for the empty parts at the end. */
function splitAt(text: string, regex: RegExp, most: number = Number.POSITIVE_INFINITY): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of text.matchAll(regex)) {
    if (parts.length === most - 1) break;
    if (index + found.length > 0) parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)];
}

function textToMap(): Operation {
  const compiled = (pattern: string): RegExp => {
    const regex = javaRegex(pattern);
    if (regex) return regex;
    throw runtimeError(
      `STR_TO_MAP's delimiter ${quoted(pattern)} is no regular expression`,
      'Put a backslash before it.',
    );
  };
  const [outer, inner] = [lastResult(compiled), lastResult(compiled)];
  return (text: string, betweenPairs: string = ',', withinPair: string = '=') => {
    const pairs = splitAt(text, outer(betweenPairs));
    const entries = pairs.slice(0, pairs.findLastIndex((pair) => pair !== '') + 1).map((pair): Entry => {
      const [key = '', value = null] = splitAt(pair, inner(withinPair), 2);
      return [key, value];
    });
    return inStringHashOrder(mappingOf(entries), entries.length);
  };
}

export const maps: Family = {
  MAP_KEYS: side(0),
  MAP_VALUES: side(1),
  MAP_ENTRIES: scalar(
    'map',
    (args) => arrayOf(rowOf(ownType(args).parts ?? [])),
    ({ entries }: Mapping) => entries,
  ),
  MAP_FROM_ARRAYS: scalar(
    'array, array',
    (args) => mapOf(partType(typeAt(args, 0)), partType(typeAt(args, 1))),
    fromArrays,
  ),
  MAP_UNION: ofAlike('map…', (...all: Mapping[]) => all.reduce(union)),
  STR_TO_MAP: nullable(prepared('text | text, text, text', mapOf(STRING, STRING), textToMap)),
};
