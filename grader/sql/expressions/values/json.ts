import { formatDecimal } from '../../../model/decimal.ts';

// JSON as Flink's Jackson reads and writes it.

export type Json = null | boolean | string | JsonNumber | readonly Json[] | JsonObject;

export type JsonObject = ReadonlyMap<string, Json>;

export class JsonNumber {
  /** As Java prints it. A number with a point or an exponent is a BigDecimal there. */
  readonly text: string;
  readonly isDecimal: boolean;

  constructor(written: string) {
    this.isDecimal = /[.e]/i.test(written);
    this.text = this.isDecimal ? bigDecimalText(written) : written.replace(/^-0$/, '0');
  }
}

function bigDecimalText(written: string): string {
  const [mantissa = '', exponent = '0'] = written.split(/e/i);
  const unscaled = BigInt(mantissa.replace('.', ''));
  const scale = (mantissa.split('.')[1]?.length ?? 0) - Number(exponent);
  const digits = unscaled.toString().replace('-', '').length;
  const power = digits - 1 - scale;
  if (scale >= 0 && power >= -6) return formatDecimal(unscaled, scale);
  return `${formatDecimal(unscaled, digits - 1)}E${power < 0 ? '' : '+'}${power}`;
}

export function isJsonArray(json: Json | undefined): json is readonly Json[] {
  return Array.isArray(json);
}

export function isJsonObject(json: Json | undefined): json is JsonObject {
  return json instanceof Map;
}

export function isScalar(json: Json): boolean {
  return !isJsonArray(json) && !isJsonObject(json);
}

/** Jackson's own limits. */
const [DEEPEST, LONGEST_NUMBER] = [1000, 1000];

const TOKEN = /[ \t\n\r]*([[\]{}:,]|"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+)/y;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d{1,9})?$/;

/** Undefined for what is not JSON. Whatever follows the first value is ignored. */
export function parseJson(text: string): Json | undefined {
  TOKEN.lastIndex = 0;
  const next = (): string => TOKEN.exec(text)?.[1] ?? malformed();
  const until = (closer: string, read: (token: string) => void): void => {
    for (let token = next(), first = true; token !== closer; token = next(), first = false) {
      read(first ? token : token === ',' ? next() : malformed());
    }
  };
  const value = (token: string, depth: number): Json => {
    if (token !== '[' && token !== '{') return scalarOf(token);
    if (depth >= DEEPEST) malformed();
    const [items, members] = [[] as Json[], new Map<string, Json>()];
    if (token === '[') until(']', (first) => items.push(value(first, depth + 1)));
    else {
      until('}', (name) => {
        if (!name.startsWith('"') || next() !== ':') malformed();
        members.set(JSON.parse(name), value(next(), depth + 1));
      });
    }
    return token === '[' ? items : members;
  };
  try {
    return value(next(), 0);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function scalarOf(token: string): Json {
  if (NUMBER.test(token)) return token.length > LONGEST_NUMBER ? malformed() : new JsonNumber(token);
  return /^("|(true|false|null)$)/.test(token) ? JSON.parse(token) : malformed();
}

function malformed(): never {
  throw new SyntaxError('Not JSON');
}

/** With no spaces, and with each object's members sorted by name. */
export function writeJson(json: Json): string {
  if (json instanceof JsonNumber) return json.text;
  if (isJsonArray(json)) return `[${json.map(writeJson).join()}]`;
  if (isJsonObject(json)) {
    return `{${[...json.keys()]
      .sort()
      .map((name) => `${writeJson(name)}:${writeJson(json.get(name) ?? null)}`)
      .join()}}`;
  }
  return JSON.stringify(json).replace(/\\(u....|.)/g, (all, code) =>
    code[0] === 'u' ? `\\u${code.slice(1).toUpperCase()}` : all,
  );
}
