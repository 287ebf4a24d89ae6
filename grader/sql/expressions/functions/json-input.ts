import { inPairs } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { BOOLEAN, type DataType, isText, partType, STRING, typeName } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { columnsOf, type Expr } from '../expr.ts';
import { quoted, runtimeError } from '../failures.ts';
import { converter } from '../values/convert.ts';
import { isJsonArray, isJsonObject, isScalar, type Json, JsonNumber, parseJson, writeJson } from '../values/json.ts';
import { parsePath } from '../values/json-path.ts';
import { callOf, type Family, lastResult, type SqlFunction, withNulls } from './definition.ts';
import { matchSignature } from './signature.ts';

// The functions that read JSON text.

/** What follows the path: RETURNING, WRAPPER, EMPTY (for ON EMPTY) and ERROR, each with its keyword, value or type. */
type Clauses = ReadonlyMap<string, Expr>;

/** What a path leads to: a value, or the clause that answers in its place. */
type Outcome = { readonly value: Value } | 'EMPTY' | 'ERROR';

interface PathFunction {
  /** The keywords that each of its clauses takes. DEFAULT stands for a value. */
  readonly clauses: Readonly<Record<string, readonly string[]>>;
  readonly returns: DataType;
  /** What RETURNING may name, as a test and in words. */
  readonly mayReturn?: readonly [(type: DataType) => boolean, string];
  /** The keyword that stands where none is written. */
  readonly otherwise: string;
  /** `found` is null only for a lax path. */
  outcome(found: Json, lax: boolean, type: DataType, clauses: Clauses): Outcome;
}

function keywordOf(expr: Expr | undefined): string | undefined {
  return expr?.kind === 'literal' && expr.type.kind === 'SYMBOL' ? String(expr.value) : undefined;
}

function clausesOf(args: readonly Expr[]): Clauses {
  return new Map(inPairs(args.slice(2)).map(([clause, answer]) => [keywordOf(clause) ?? '', answer]));
}

const ANSWERS: Readonly<Record<string, Value>> = {
  TRUE: true,
  FALSE: false,
  'EMPTY ARRAY': '[]',
  'EMPTY OBJECT': '{}',
};

function atPath(definition: PathFunction): SqlFunction {
  return {
    takes: 'text, a constant path',
    bind(args, { name, place }) {
      const [text, path] = matchSignature('text, text', args.slice(0, 2)) ?? [];
      if (!text || !path || (name === 'JSON_EXISTS' && columnsOf(path).length > 0)) return undefined;
      const refuse = (problem: string): never => {
        throw new InvalidSubmission('wrong-arguments', `${name} ${problem}`, place);
      };
      const clauses = clausesOf(args);
      const type = clauses.get('RETURNING')?.type ?? definition.returns;
      for (const [clause, answer] of clauses) {
        const [test, allowed] = definition.mayReturn ?? [() => false, 'BOOLEAN'];
        if (clause === 'RETURNING') {
          if (!test(type)) refuse(`cannot return ${typeName(type)}, only ${allowed}. CAST its result.`);
          continue;
        }
        const keywords = definition.clauses[clause]?.filter((word) => word !== 'EMPTY OBJECT' || !type.parts) ?? [];
        if (!keywords.includes(keywordOf(answer) ?? 'DEFAULT') || columnsOf(answer).length > 0) {
          const choices = keywords.join(', ').replace('DEFAULT', 'DEFAULT with a constant') || 'nothing';
          refuse(`takes ${choices} for ${clause === 'WRAPPER' ? 'a' : 'ON'} ${clause}. Change that clause.`);
        }
      }
      return callOf(name, args, type, true);
    },
    compile({ name, args, type }, evaluators) {
      const [clauses, pathOf] = [clausesOf(args), lastResult(parsePath)];
      const answer = (clause: string, values: readonly Value[]): Value => {
        const expr = clauses.get(clause);
        const keyword = expr ? keywordOf(expr) : definition.otherwise;
        if (expr && !keyword) return defaultValue(values[args.lastIndexOf(expr)] ?? null, expr.type, type);
        if (keyword !== 'ERROR') return type.parts && keyword === 'EMPTY ARRAY' ? [] : (ANSWERS[keyword ?? ''] ?? null);
        const reason = `${name} finds nothing at ${quoted(String(values[1]))} in ${quoted(String(values[0]))}`;
        throw runtimeError(reason, `Remove ERROR ON ${clause}, and it gives NULL there.`);
      };
      return withNulls((...values: Value[]) => {
        const [text, written] = values;
        if (typeof text !== 'string' || typeof written !== 'string') return null;
        const [document, { lax, follow }] = [parseJson(text), pathOf(written)];
        const found = document === undefined || document === null ? null : (follow(document) ?? null);
        const fails = document === null || (found === null && !lax);
        const outcome = fails ? 'ERROR' : definition.outcome(found, lax, type, clauses);
        return typeof outcome === 'string' ? answer(outcome, values) : outcome.value;
      }, evaluators);
    },
  };
}

function defaultValue(value: Value, from: DataType, to: DataType): Value {
  if (value === null || (from.kind === to.kind && to.kind !== 'DOUBLE')) return value;
  if (isText(to)) return typeof value === 'boolean' ? String(value) : converter(from, STRING)(value);
  throw runtimeError(
    `Flink cannot take the DEFAULT of JSON_VALUE as ${typeName(to)}`,
    'Use COALESCE around the call instead.',
  );
}

function scalarText(json: Json): string {
  return typeof json === 'string' ? json : writeJson(json);
}

/** Flink converts nothing but to text: 7 is no DOUBLE, and 7.0 no INT. */
function scalarValue(json: Json, type: DataType): Value {
  if (isText(type)) return scalarText(json);
  if (type.kind === 'BOOLEAN' && typeof json === 'boolean') return json;
  if (json instanceof JsonNumber) {
    const number = Number(json.text);
    if (json.isDecimal ? type.kind === 'DOUBLE' : type.kind === 'INT' && (number | 0) === number) return number;
  }
  throw runtimeError(
    `JSON_VALUE cannot return ${quoted(writeJson(json))} as ${typeName(type)}`,
    'Leave out RETURNING, and CAST the text that it gives.',
  );
}

function query(found: Json, lax: boolean, type: DataType, clauses: Clauses): Outcome {
  if (found === null) return 'EMPTY';
  const wrapper = keywordOf(clauses.get('WRAPPER'));
  const json = wrapper === 'UNCONDITIONAL' || (wrapper === 'CONDITIONAL' && !isJsonArray(found)) ? [found] : found;
  if (isScalar(json)) return lax ? 'EMPTY' : 'ERROR';
  if (!type.parts) return { value: writeJson(json) };
  return isJsonArray(json) ? { value: json.map((item) => (item === null ? null : scalarText(item))) } : 'ERROR';
}

/** FALSE for NULL. */
function isJson(test: (json: Json) => boolean): SqlFunction {
  const holds = (text: Value): boolean => {
    const json = typeof text === 'string' ? parseJson(text) : undefined;
    return json !== undefined && test(json);
  };
  return {
    takes: 'text',
    bind: (args, { name }) => matchSignature('text', args) && callOf(name, args, BOOLEAN, false),
    compile: (_, args) => withNulls(holds, args),
  };
}

const OF_VALUE = ['NULL', 'ERROR', 'DEFAULT'];
const OF_QUERY = ['NULL', 'ERROR', 'EMPTY ARRAY', 'EMPTY OBJECT'];

export const jsonInput: Family = {
  'IS JSON VALUE': isJson(() => true),
  'IS JSON OBJECT': isJson(isJsonObject),
  'IS JSON ARRAY': isJson(isJsonArray),
  'IS JSON SCALAR': isJson(isScalar),
  JSON_EXISTS: atPath({
    clauses: { ERROR: ['TRUE', 'FALSE', 'UNKNOWN', 'ERROR'] },
    returns: BOOLEAN,
    otherwise: 'FALSE',
    outcome: (found) => ({ value: found !== null }),
  }),
  JSON_VALUE: atPath({
    clauses: { EMPTY: OF_VALUE, ERROR: OF_VALUE },
    returns: STRING,
    mayReturn: [({ kind }) => ['VARCHAR', 'BOOLEAN', 'INT', 'DOUBLE'].includes(kind), 'STRING, BOOLEAN, INT or DOUBLE'],
    otherwise: 'NULL',
    outcome: (found, lax, type) =>
      found !== null && isScalar(found) ? { value: scalarValue(found, type) } : lax ? 'EMPTY' : 'ERROR',
  }),
  JSON_QUERY: atPath({
    clauses: { EMPTY: OF_QUERY, ERROR: OF_QUERY, WRAPPER: ['WITHOUT', 'CONDITIONAL', 'UNCONDITIONAL'] },
    returns: STRING,
    mayReturn: [(type) => isText(type.kind === 'ARRAY' ? partType(type) : type), 'STRING or ARRAY<STRING>'],
    otherwise: 'NULL',
    outcome: query,
  }),
};
