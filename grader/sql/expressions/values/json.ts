import { type Node, type ParseError, parseTree } from 'jsonc-parser';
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

/** Undefined for what is not JSON. Whatever follows the first value is ignored, unless it runs on from a number. */
export function parseJson(text: string): Json | undefined {
  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { disallowComments: true });
    if (!root) return undefined;
    if (errors.length === 0) return jsonOf(root, text, 0);
    const end = root.offset + root.length;
    const runsOn = root.type === 'number' && /[\w.+-]/.test(text.charAt(end));
    return end < text.length && !runsOn ? parseJson(text.slice(0, end)) : undefined;
  } catch (error) {
    // Past one of Jackson's limits, or so far past that the stack overflowed.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function jsonOf({ type, value, offset, length, children }: Node, text: string, depth: number): Json {
  if (type === 'number') {
    const written = text.slice(offset, offset + length);
    if (length > LONGEST_NUMBER || /e[+-]?\d{10}/i.test(written)) throw new RangeError('Too long');
    return new JsonNumber(written);
  }
  if (!children) return value;
  if (depth >= DEEPEST) throw new RangeError('Too deep');
  const inner = (node: Node): Json => jsonOf(node, text, depth + 1);
  if (type === 'array') return children.map(inner);
  return new Map(children.map((member) => member.children?.map(inner) as [string, Json]));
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
