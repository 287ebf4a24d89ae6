import { unsupported } from '../../../model/errors.ts';
import { BOOLEAN, type DataType, STRING } from '../../../model/types.ts';
import { quoted } from '../failures.ts';
import { type Family, lastResult, nullable, prepared, type SqlFunction } from './definition.ts';

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
const STEP = /\.([\p{L}\d_-]+)|\.?\['([^'\\,]*)'\]|\.?\[(\d+)\]/guy;

/**
 * Every key and every text or number becomes a string that starts with `s` or `n`, so that a number keeps its digits.
 * Undefined for what is not JSON.
 */
function parseTagged(text: string): unknown {
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return JSON.parse(
    text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`)),
  );
}

/** A path of member names and array positions, such as `$.items[0].price`. */
function parsePath(path: string): (string | number)[] {
  const rest = /^\s*(?:(?:lax|strict) +)?\$(.*)$/is.exec(path)?.[1];
  const steps = [...(rest ?? '').matchAll(STEP)];
  if (steps.map(([text]) => text).join('') !== rest) throw unsupported(`the JSON path ${quoted(path)}`);
  return steps.map(([, name, bracketed, index]) => (index === undefined ? `s${name ?? bracketed}` : Number(index)));
}

function follow(document: unknown, steps: readonly (string | number)[]): unknown {
  return steps.reduce((node, step) => {
    const fits = typeof node === 'object' && node !== null && Array.isArray(node) === (typeof step === 'number');
    return fits ? (node as Record<string | number, unknown>)[step] : undefined;
  }, document);
}

function atPath(returns: DataType, result: (found: unknown) => string | boolean | null): SqlFunction {
  return nullable(
    prepared('text, text', returns, () => {
      const stepsOf = lastResult(parsePath);
      return (text: string, path: string) => result(follow(parseTagged(text), stepsOf(path)));
    }),
  );
}

function scalarText(found: unknown): string | null {
  if (typeof found === 'boolean') return String(found);
  if (typeof found !== 'string') return null;
  if (/^n(.*e|-?0\.0{6}|-0(\.0*)?$)/i.test(found)) throw unsupported(`the JSON number ${found.slice(1)}`);
  return found.slice(1);
}

export const json: Family = {
  JSON_VALUE: atPath(STRING, scalarText),
  JSON_EXISTS: atPath(BOOLEAN, (found) => found !== undefined && found !== null),
};
