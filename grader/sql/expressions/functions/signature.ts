import { BIGINT, type DataType, DOUBLE, INT, isInteger, isNumeric, isText, isTimestamp } from '../../../model/types.ts';
import { cast } from '../cast.ts';
import { isBinary, isDatetime, isExact, isInterval } from '../common-type.ts';
import type { Expr } from '../expr.ts';

/** What each word of a signature accepts, and the type that the argument is brought to. */
const PARAMETERS: Record<string, { accepts: (type: DataType) => boolean; as?: DataType }> = {
  value: { accepts: ({ kind }) => kind !== 'SYMBOL' },
  'value that is not nested': { accepts: ({ kind, parts }) => kind !== 'SYMBOL' && !parts },
  boolean: { accepts: ({ kind }) => kind === 'BOOLEAN' },
  text: { accepts: isText },
  bytes: { accepts: isBinary },
  number: { accepts: isNumeric },
  'exact number': { accepts: isExact },
  double: { accepts: isNumeric, as: DOUBLE },
  int: { accepts: (type) => isInteger(type) && type.kind !== 'BIGINT', as: INT },
  integer: { accepts: isInteger, as: INT },
  bigint: { accepts: isInteger, as: BIGINT },
  timestamp: { accepts: isTimestamp },
  'date or time': { accepts: isDatetime },
  array: { accepts: ({ kind }) => kind === 'ARRAY' },
  map: { accepts: ({ kind }) => kind === 'MAP' },
  interval: { accepts: isInterval },
  keyword: { accepts: ({ kind }) => kind === 'SYMBOL' },
};

/**
 * The arguments, coerced, if they fit a signature such as `text, int? | bytes…`: a `?` marks an optional parameter,
 * `…` one that repeats, and `|` another form. As on Flink, nothing is converted between text and numbers.
 */
export function matchSignature(signature: string, args: readonly Expr[]): Expr[] | undefined {
  for (const form of signature.split(' | ')) {
    const matched = matchForm(form === '' ? [] : form.split(', '), args);
    if (matched) return matched;
  }
  return undefined;
}

function matchForm(words: readonly string[], args: readonly Expr[]): Expr[] | undefined {
  if (args.length < words.filter((word) => !word.endsWith('?')).length) return undefined;
  const matched: Expr[] = [];
  for (const [index, arg] of args.entries()) {
    const word = words[index] ?? words.find((candidate) => candidate.endsWith('…')) ?? '';
    const parameter = PARAMETERS[word.replace(/[?…]$/, '')];
    if (!parameter?.accepts(arg.type)) return undefined;
    matched.push(parameter.as ? cast(arg, parameter.as) : arg);
  }
  return matched;
}
