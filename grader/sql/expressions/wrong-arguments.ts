import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { type DataType, isFloating, isNumeric, isText, typeName } from '../../model/types.ts';
import { isDatetime, isInterval } from './common-type.ts';
import type { Expr } from './expr.ts';
import { isWhen } from './functions/conditional.ts';

/** Why a call's arguments do not fit what the function `takes`, and the likeliest fix. */
export function wrongArguments(name: string, takes: string, args: readonly Expr[], place: Place | undefined): Error {
  const shown = name === 'CASE' && !hasWrongWhen(args) ? args.filter((_, index) => !isWhen(index, args)) : args;
  const types = shown.map((arg) => arg.type).filter(({ kind }) => kind !== 'SYMBOL');
  const given = types.map((type) => (isInterval(type) ? 'INTERVAL' : typeName(type))).join(', ');
  const forms = takes
    .split(' | ')
    .map((form) => `(${form.replace(/^keyword, /, '').replace(/(\w+)\?/g, 'optional $1')})`);
  const [code, fix] = adviceFor(name, takes, types);
  return new InvalidSubmission(
    code,
    `${name} cannot be applied to (${given}): it takes ${forms.join(' or ')}. ${fix}`,
    place,
  );
}

function hasWrongWhen(args: readonly Expr[]): boolean {
  return args.some((arg, index) => isWhen(index, args) && arg.type.kind !== 'BOOLEAN');
}

function adviceFor(name: string, takes: string, types: readonly DataType[]): [code: string, fix: string] {
  const has = (test: (type: DataType) => boolean): boolean => types.some(test);
  if (has(({ kind }) => kind === 'NULL')) return ['untyped-null', 'Give the NULL a type, as in CAST(NULL AS INT).'];
  if (name === '-' && types.length === 2 && types.every(isDatetime)) {
    return [
      'time-difference',
      'Write TIMESTAMPDIFF(SECOND, earlier, later), or move one time by an INTERVAL and compare.',
    ];
  }
  if (/^[+-]$/.test(name) && has(isDatetime) && has(isNumeric)) {
    return ['time-plus-number', "Write the amount as an interval, such as INTERVAL '5' MINUTE."];
  }
  return ['wrong-arguments', generalFix(name, takes, types)];
}

function generalFix(name: string, takes: string, types: readonly DataType[]): string {
  if (name === '+' && types.every(isText)) return 'Texts are joined with ||.';
  if ((name === '%' || name === 'MOD') && types.some(isFloating)) return 'CAST it to a DECIMAL first.';
  if (/\bint\b/.test(takes) && types.some(({ kind }) => kind === 'BIGINT')) return 'CAST the BIGINT to INT.';
  if (types.some(({ kind }) => kind === 'DATE')) return 'A DATE does not become a TIMESTAMP by itself: CAST it.';
  return 'Check the arguments. Flink converts nothing between text, numbers, booleans and times without a CAST.';
}
