import { at, inPairs } from '../../../model/arrays.ts';
import { formatDecimal } from '../../../model/decimal.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { formatTimestamp, type Timestamp } from '../../../model/time.ts';
import {
  type DataType,
  isFloating,
  isMapping,
  isNumeric,
  isText,
  isTimestamp,
  itemType,
  partType,
  STRING,
  typeName,
} from '../../../model/types.ts';
import { isList, type Value } from '../../../model/values.ts';
import { isBinary } from '../common-type.ts';
import type { Expr } from '../expr.ts';
import { checkTextLength, quoted, runtimeError } from '../failures.ts';
import { type Json, JsonNumber, parseJson, writeJson } from '../values/json.ts';
import { formatFloating } from '../values/numbers.ts';
import { type CallSite, callOf, type Family, nullOnNull, type SqlFunction, scalar, withNulls } from './definition.ts';

// The functions that write JSON text.

/** Directly inside JSON_OBJECT or its like, the text of such a call counts as JSON, and is not quoted again. */
export function buildsJson(expr: Expr): boolean {
  return expr.kind === 'call' && ['JSON', 'JSON_OBJECT', 'JSON_ARRAY'].includes(expr.name);
}

function isWritable(type: DataType): boolean {
  if (isMapping(type) && !isText(partType(type))) return false;
  if (type.parts) return type.parts.every((part) => isWritable(part.type));
  return type.kind === 'BOOLEAN' || [isNumeric, isText, isBinary, isTimestamp].some((test) => test(type));
}

function checkWritable(values: readonly Expr[], { name, place }: CallSite): void {
  const type = values.find((value) => !isWritable(value.type))?.type;
  if (!type) return;
  const fix = type.kind === 'NULL' ? 'Write CAST(NULL AS STRING).' : 'CAST what JSON lacks to STRING.';
  throw new InvalidSubmission('wrong-arguments', `${name} cannot write ${typeName(type)}. ${fix}`, place);
}

function jsonOf(value: Value, type: DataType): Json {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'string') return isText(type) ? value : Buffer.from(value, 'latin1').toString('base64');
  if (isList(value)) {
    const items = value.map((item, index) => jsonOf(item, itemType(type, index)));
    return type.kind === 'ROW' ? new Map(type.parts?.map(({ name }, index) => [name, at(items, index)])) : items;
  }
  if (typeof value === 'object') {
    return new Map(value.entries.map(([key, item]) => [memberName(key), jsonOf(item, partType(type, 1))]));
  }
  if (isTimestamp(type)) return isoText(value) + (type.kind === 'TIMESTAMP_LTZ' ? 'Z' : '');
  if (!isFloating(type)) return new JsonNumber(formatDecimal(BigInt(value), type.scale));
  return Number.isFinite(value) ? new JsonNumber(formatFloating(Number(value), 'DOUBLE')) : String(value);
}

export function memberName(key: Value): string {
  if (typeof key === 'string') return key;
  throw runtimeError('a key of a JSON object is NULL', 'Give it a name with COALESCE, or filter these rows out.');
}

function isoText(time: Timestamp): string {
  return formatTimestamp(time)
    .replace(' ', 'T')
    .replace(/\.?0*$/, '');
}

function argumentJson(value: Value, expr: Expr): Json {
  if (!buildsJson(expr) || typeof value !== 'string') return jsonOf(value, expr.type);
  const json = value.trim() === '' ? null : parseJson(value);
  if (json !== undefined) return json;
  throw runtimeError(`JSON() is given ${quoted(value)}, which is not JSON`, 'Keep only the rows where it IS JSON.');
}

function written(json: Json, builder: string): string {
  const text = writeJson(json);
  checkTextLength(text.length, builder);
  return text;
}

/** Its first argument says what becomes of a NULL. */
function building(
  takes: string,
  fits: (args: readonly Expr[]) => boolean,
  build: (parts: Json[], keepsNulls: boolean) => Json,
): SqlFunction {
  return {
    takes,
    bind(args, site) {
      checkWritable(args.slice(1), site);
      return fits(args.slice(1)) ? callOf(site.name, args, STRING, false) : undefined;
    },
    compile: ({ name, args }, evaluators) =>
      withNulls((onNull: Value, ...values: Value[]) => {
        const parts = values.map((value, index) => argumentJson(value, at(args, index + 1)));
        return written(build(parts, onNull === 'NULL'), name);
      }, evaluators),
  };
}

const ESCAPES: Readonly<Record<string, string>> = {
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  '"': '"',
  '/': '/',
  '\\': '\\',
};

/** Flink writes the first half of an emoji with all five of its digits. */
function quote(text: string): string {
  const escaped = text.replace(/["/\\\b\f\n\r\t\x80-\uffff]/g, (char, index: number) => {
    const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === char);
    return `\\${letter ?? `u${text.codePointAt(index)?.toString(16).padStart(4, '0')}`}`;
  });
  checkTextLength(escaped.length, 'JSON_QUOTE');
  return `"${escaped}"`;
}

function unquote(text: string): string {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"') || parseJson(text) === undefined) return text;
  const unescaped = (all: string, code: string): string =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? all);
  return text.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/g, unescaped);
}

export const jsonOutput: Family = {
  JSON_OBJECT: building(
    'keys of text that cannot be NULL, each with a value',
    (args) => inPairs(args).every(([{ type }]) => isText(type) && !type.nullable),
    (parts, keepsNulls) =>
      new Map(inPairs(parts).flatMap(([key, value]) => (keepsNulls || value !== null ? [[String(key), value]] : []))),
  ),
  JSON_ARRAY: building(
    'value…',
    () => true,
    (parts, keepsNulls) => parts.filter((part) => keepsNulls || part !== null),
  ),
  JSON: scalar('text', STRING, (text: string) => text),
  JSON_STRING: {
    takes: 'value',
    bind(args, site) {
      if (args[0]?.type.kind !== 'NULL') checkWritable(args, site);
      return args.length === 1 ? callOf(site.name, args, STRING) : undefined;
    },
    compile: ({ name, args }, evaluators) =>
      nullOnNull((value: Value) => written(argumentJson(value, at(args, 0)), name), evaluators),
  },
  JSON_QUOTE: scalar('text', STRING, quote),
  JSON_UNQUOTE: scalar('text', STRING, unquote),
};
