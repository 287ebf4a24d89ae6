import { InvalidSubmission } from '../../model/errors.ts';
import { Failure, type Mistake } from './failure.ts';
import { HABITS } from './habits.ts';
import { SLIPS } from './slips.ts';
import type { Token } from './tokens.ts';

const MAX_ALTERNATIVES = 5;

/** Says why parsing stopped at a token: a known mistake if one fits, and otherwise what could have come. */
export function syntaxError(tokens: readonly Token[], index: number, expected: ReadonlySet<string>): InvalidSubmission {
  const failure = new Failure(tokens, index, expected);
  for (const explain of [...HABITS, ...SLIPS]) {
    const mistake = explain(failure);
    if (mistake) return toError(mistake, failure);
  }
  return toError(unexpected(failure), failure);
}

function toError({ code, message, token }: Mistake, failure: Failure): InvalidSubmission {
  return new InvalidSubmission(code, message, (token ?? failure.token(0) ?? failure.token(-1))?.place);
}

function unexpected(failure: Failure): Mistake {
  const found = failure.token(0) ? `${failure.shown(0)} cannot stand here` : 'The SQL ends too early';
  const after = failure.token(-1) ? `, after ${failure.shown(-1)}` : '';
  return { code: 'syntax-error', message: `${found}${after}. ${advice(failure)}` };
}

function advice(failure: Failure): string {
  if (failure.expects('an expression')) return 'Write a column, a value or an expression.';
  if (failure.expects('CREATE')) return 'Start a statement with SELECT, WITH, CREATE, INSERT or SET.';
  const wanted = [...failure.expected].filter(Boolean);
  if (wanted.length > 0 && wanted.length <= MAX_ALTERNATIVES) return `Write ${wanted.join(' or ')}.`;
  if (failure.expects('SELECT')) return 'Write a query, starting with SELECT.';
  if (failure.expects('LATERAL')) return "Write a table's name, or a subquery in parentheses.";
  return 'Look just before it for a missing comma or operator, or a misspelt keyword.';
}
