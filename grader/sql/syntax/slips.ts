import type { Explanation, Failure } from './failure.ts';
import { RESERVED_WORDS } from './keywords.ts';

const CLAUSES = 'FROM|WHERE|GROUP|HAVING|WINDOW|QUALIFY|ORDER|LIMIT';
const JOINS = 'JOIN|LEFT|RIGHT|FULL|INNER|CROSS';
const STATEMENTS = 'SELECT|CREATE|INSERT|WITH|SET|DROP';

/** Reserved words that, where parsing stops at them, were more likely meant as keywords than as names. */
const STRUCTURE = new Set(
  `${CLAUSES}|${JOINS}|${STATEMENTS}|AND|OR|NOT|AS|ON|BY|CASE|WHEN|THEN|ELSE|END|IN|IS|LIKE|BETWEEN|UNION|EXCEPT|INTERSECT|OVER|DISTINCT|NULL|TRUE|FALSE|FOR|USING|TABLE|OUTER|INTERVAL|PARTITION|VALUES`.split(
    '|',
  ),
);

const unclosed: Explanation = (failure) => {
  const token = failure.first(({ kind }) => kind === 'unclosed');
  if (!token) return undefined;
  if (token.text.startsWith('/*'))
    return { code: 'unclosed-comment', message: 'This comment never ends. Close it with */.', token };
  // A lost quote pairs with the next string's opening one, so the first string that spans lines is the likelier place.
  const runaway = failure.first(
    ({ kind, text }) => kind !== 'unclosed' && text[0] === token.text[0] && text.includes('\n'),
  );
  const quote = /['"`]/.exec(token.text)?.[0];
  const message = `This ${quote} is never closed. Add the closing one; a ${quote} inside the text is written twice.`;
  return { code: 'unclosed-string', message, token: runaway ?? token };
};

const trailingComma: Explanation = (failure) =>
  failure.word(-1) === ',' &&
  (!failure.token(0) ||
    failure.reads(0, `${CLAUSES}|)|;|,|UNION`) ||
    (failure.reads(-2, ') , SELECT') && !failure.expects('an expression'))) &&
  !failure.reads(0, `_ ,|FROM`) && {
    code: 'trailing-comma',
    message: 'Nothing follows this comma in its list. Remove it, or add the item that is missing.',
    token: failure.token(-1),
  };

const parentheses: Explanation = (failure) => {
  if (failure.isBalanced()) return undefined;
  const token = failure.openParenthesis();
  if (token && failure.expects(')') && (!failure.token(0) || failure.reads(0, `;|AS|${CLAUSES}|${STATEMENTS}`))) {
    return { code: 'unclosed-parenthesis', message: 'This parenthesis is never closed. Add the missing ).', token };
  }
  const message = 'This parenthesis closes nothing. Remove it, or add the ( that it belongs to.';
  return !token && failure.word(0) === ')' && { code: 'extra-parenthesis', message };
};

const reservedWord: Explanation = (failure) => {
  const distance = reservedNameAt(failure);
  if (distance === undefined) return undefined;
  const token = failure.token(distance);
  const message = `${failure.word(distance)} is a reserved word in Flink SQL. To use it as a name, put it in backticks: \`${token?.text}\`.`;
  return { code: 'reserved-word', message, token };
};

function reservedNameAt(failure: Failure): number | undefined {
  const isCandidate = (distance: number): boolean =>
    RESERVED_WORDS.has(failure.word(distance)) &&
    (!STRUCTURE.has(failure.word(distance)) ||
      failure.word(distance - 1) === '.' ||
      failure.reads(distance - 1, 'AS|,|SELECT _ ,|FROM'));
  if (failure.expects('a name') && isCandidate(0) && !failure.reads(1, '(|<string>|SELECT')) return 0;
  // `count` and `date` could start a call or a literal, so parsing stops one token later.
  const startsMore = failure.expects('(') && !['a name', ',', 'ARRAY'].some((other) => failure.expects(other));
  return startsMore && isCandidate(-1) && !failure.reads(0, '<word> (') ? -1 : undefined;
}

const missingSemicolon: Explanation = (failure) =>
  failure.expects(';') &&
  failure.reads(0, STATEMENTS) && {
    code: 'missing-semicolon',
    message: `A new statement starts with ${failure.word(0)} here, but the one before has not ended. End that one with a semicolon.`,
  };

const orderBeforeUnion: Explanation = (failure) =>
  failure.reads(0, 'UNION|INTERSECT|EXCEPT') &&
  (failure.expects(';') || failure.expects(')')) && {
    code: 'clause-order',
    message: `ORDER BY and LIMIT come after the last query of a ${failure.word(0)}. Move them there, or put this query in parentheses.`,
  };

const clauseOrder: Explanation = (failure) =>
  failure.reads(0, `${CLAUSES}|${JOINS}`) &&
  (failure.expects(';') || failure.expects('UNION') || failure.expects('SELECT')) && {
    code: 'clause-order',
    message: `${failure.word(0)} is out of place. A query has each clause at most once, in this order: SELECT, FROM and its JOINs, WHERE, GROUP BY, HAVING, WINDOW, QUALIFY, ORDER BY, LIMIT.`,
  };

const stringAlias: Explanation = (failure) =>
  failure.reads(-1, 'AS <string>') && {
    code: 'string-as-name',
    message: 'Single quotes make a string, not a name. Write the name bare, or in backticks.',
  };

const unendedCase: Explanation = (failure) =>
  failure.expects('END') &&
  failure.reads(0, `AS|,|)|${CLAUSES}`) && {
    code: 'missing-end',
    message: 'A CASE is still open here. Close it with END.',
  };

const misplacedHint: Explanation = (failure) =>
  failure.word(0) === '/*+' && {
    code: 'misplaced-hint',
    message:
      "A hint goes right after SELECT, or right after a table's name. Move it, or drop the + to make it a comment.",
  };

/** Slips of the pen, most telling first. */
export const SLIPS: readonly Explanation[] = [
  unclosed,
  trailingComma,
  unendedCase,
  parentheses,
  reservedWord,
  missingSemicolon,
  orderBeforeUnion,
  clauseOrder,
  stringAlias,
  misplacedHint,
];
