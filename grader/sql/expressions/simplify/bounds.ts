import { at } from '../../../model/arrays.ts';
import type { Value } from '../../../model/values.ts';
import { digest, type Expr } from '../expr.ts';
import { isLiteral } from './connectives.ts';

/** A comparison with a literal, as the signs of `operand - value` that satisfy it. */
export interface Bound {
  readonly operand: string;
  readonly value: Value;
  readonly signs: readonly number[];
}

const SIGNS: Record<string, readonly number[]> = {
  '=': [0],
  '<>': [-1, 1],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

export function isComparison(name: string): boolean {
  return name in SIGNS;
}

/** Whether a comparison holds between equal values. */
export function acceptsEqual(name: string): boolean {
  return SIGNS[name]?.includes(0) ?? false;
}

/** None or one. */
export function boundOf(term: Expr): Bound[] {
  const signs = term.kind === 'call' && SIGNS[term.name];
  if (!signs) return [];
  const [left, right] = [at(term.args, 0), at(term.args, 1)];
  if (term.args.some((arg) => isLiteral(arg, null))) return [];
  if (right.kind === 'literal') return [{ operand: digest(left), value: right.value, signs }];
  return left.kind === 'literal'
    ? [{ operand: digest(right), value: left.value, signs: signs.map((sign) => 0 - sign) }]
    : [];
}
