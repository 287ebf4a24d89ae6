import { unsupported } from '../../../model/errors.ts';
import { quoted } from '../failures.ts';
import { isJsonArray, isJsonObject, isScalar, type Json, JsonNumber } from './json.ts';

// Paths as Flink's JsonPath library follows them, which is not quite the SQL standard's way.

export interface JsonPath {
  /** What is missing counts as empty, and not as an error. */
  readonly lax: boolean;
  /** What the path leads to, or an array of all its matches if it can have several. Undefined where it is missing. */
  follow(document: Json): Json | undefined;
}

interface Step {
  /** It leads to one value at most. */
  readonly single: boolean;
  /** Undefined where the step makes no sense for this value. */
  from(json: Json): readonly Json[] | undefined;
}

const NAME = String.raw`'[^'\\]*'|"[^"\\]*"`;
const STEP = new RegExp(
  String.raw`(?<scan>\.\.)?\.?(?:(?<all>\*|\[\s*\*\s*\])|(?<length>(?:length|size)\(\))|(?<=\.)(?<name>[^\s.[(*]+)|\[\s*(?:(?<names>(?:${NAME})(?:\s*,\s*(?:${NAME}))*)|(?<positions>-?\d+(?:\s*,\s*-?\d+)*)|(?<from>-?\d*):(?<to>-?\d*)|\?\((?<filter>(?:${NAME}|[^()'"])*)\))\s*\])`,
  'gy',
);
const COMPARISON = new RegExp(String.raw`^\s*@(\S*?)\s*(==|!=|<=?|>=?)\s*(${NAME}|-?\d+(?:\.\d+)?|true|false)\s*$`);

export function parsePath(written: string): JsonPath {
  const [, mode = 'strict', path = written] = /^\s*(lax|strict) +(.+)$/is.exec(written) ?? [];
  const lax = mode.toLowerCase() === 'lax';
  const rest = /^[$@]/.test(path.trim()) ? path.trim().slice(1) : `.${path.trim()}`;
  // The library refuses these, which is an error in either mode.
  if (/[.[]$/.test(rest)) return { lax: false, follow: () => undefined };
  const steps = stepsOf(rest);
  if (!steps) throw unsupported(`the JSON path ${quoted(written)}`);
  return { lax, follow: (document) => follow(steps, document, lax) };
}

function stepsOf(path: string): Step[] | undefined {
  const matches = [...path.matchAll(STEP)];
  if (matches.map(([text]) => text).join('') !== path) return undefined;
  const steps = matches.map(({ groups = {} }, index) => {
    const step = stepOf(groups, index === matches.length - 1);
    return step && groups.scan ? anywhere(step) : step;
  });
  // Behind a step with several matches, length() has rules of its own.
  const isKnown = (step: Step | undefined): step is Step => !!step && (step.single || !matches.at(-1)?.groups?.length);
  return steps.every(isKnown) ? steps : undefined;
}

function stepOf(groups: Record<string, string | undefined>, last: boolean): Step | undefined {
  const { all, length, name, names, positions, from, to, filter, scan } = groups;
  if (all) return scan ? undefined : { single: false, from: childrenOf };
  if (length)
    return {
      single: true,
      from: (json) => (isScalar(json) ? undefined : [new JsonNumber(`${childrenOf(json).length}`)]),
    };
  if (filter !== undefined) return scan ? undefined : filtering(filter);
  if (positions) {
    const list = positions.split(',').map(Number);
    const pick = (items: readonly Json[]): Json[] => list.map((i) => items.at(i)).filter((item) => item !== undefined);
    return { single: list.length === 1, from: (json) => (isJsonArray(json) ? pick(json) : undefined) };
  }
  if (from !== undefined) {
    return {
      single: false,
      from: (json) => (isJsonArray(json) ? sliceOf(json, from, to) : undefined),
    };
  }
  return members(name ? [name] : (names?.match(new RegExp(NAME, 'g')) ?? []).map((text) => text.slice(1, -1)), last);
}

/** Where both ends are given, the library counts from the one up to the other, so `[1:-1]` is empty. */
function sliceOf(items: readonly Json[], from: string, to: string = ''): readonly Json[] {
  if (from === '' || to === '') return items.slice(Number(from), to ? Number(to) : undefined);
  const between = (position: number): boolean => position >= Number(from) && position < Number(to);
  return [...items.filter((_, i) => between(i - items.length)), ...items.filter((_, i) => between(i))];
}

/** At the end of a path, several names give an object of those members. */
function members(names: readonly string[], last: boolean): Step {
  const merges = last && names.length > 1;
  return {
    single: names.length === 1 || merges,
    from(json) {
      if (!isJsonObject(json)) return undefined;
      const found = names.filter((name) => json.has(name)).map((name) => [name, json.get(name) ?? null] as const);
      if (merges) return [new Map(found)];
      return found.length > 0 || names.length > 1 ? found.map(([, value]) => value) : undefined;
    },
  };
}

function childrenOf(json: Json): readonly Json[] {
  return isJsonObject(json) ? [...json.values()] : isJsonArray(json) ? json : [];
}

function anywhere(step: Step): Step {
  const from = (json: Json): Json[] => [...(step.from(json) ?? []), ...childrenOf(json).flatMap(from)];
  return { single: false, from };
}

/** Comparisons of `@…` with a literal, joined by `&&` and `||`. */
function filtering(condition: string): Step | undefined {
  const alternatives = condition.split('||').map((part) => part.split('&&').map(comparison));
  if (alternatives.flat().includes(undefined)) return undefined;
  const holds = (json: Json): boolean => alternatives.some((tests) => tests.every((test) => test?.(json)));
  return {
    single: false,
    from: (json) => (isScalar(json) ? undefined : (isJsonArray(json) ? json : [json]).filter(holds)),
  };
}

function comparison(text: string): ((json: Json) => boolean) | undefined {
  const [, path = '', operator, literal = ''] = COMPARISON.exec(text) ?? [];
  const steps = stepsOf(path);
  if (!operator || !steps?.every((step) => step.single)) return undefined;
  const wanted: string | number | boolean = /^['"]/.test(literal) ? literal.slice(1, -1) : JSON.parse(literal);
  return (json) => {
    const found = follow(steps, json, false);
    const value = found instanceof JsonNumber ? Number(found.text) : found;
    // For equality alone, a text that spells a number is that number.
    const mixed =
      typeof value !== typeof wanted &&
      [value, wanted].every((side) => typeof side === 'number' || (typeof side === 'string' && side !== ''));
    if (/[=!]=/.test(operator))
      return (mixed ? Number(value) === Number(wanted) : value === wanted) === (operator === '==');
    if (typeof value !== typeof wanted || typeof value === 'boolean') return false;
    const [a, b] = [value as number, wanted as number];
    return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
  };
}

/** A step that makes no sense is an error only until the path has branched. */
function follow(steps: readonly Step[], document: Json, lax: boolean): Json | undefined {
  let [found, single]: [readonly Json[], boolean] = [[document], true];
  for (const step of steps) {
    const results = found.map(step.from);
    if (single && !lax && results.includes(undefined)) return undefined;
    found = results.flatMap((result) => result ?? []);
    single &&= step.single;
  }
  return single ? found[0] : found;
}
