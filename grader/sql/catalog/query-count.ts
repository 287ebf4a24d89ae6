import { InvalidSubmission, LimitExceeded } from '../../model/errors.ts';
import { MAX_INSERTS } from '../limits.ts';
import type { Statement } from '../syntax/ast.ts';

/** A submission has one SELECT, or else INSERTs. */
export function checkQueryCount(statements: readonly Statement[]): void {
  const queries = statements.filter(({ kind }) => kind === 'query' || kind === 'insert');
  const [first, ...others] = queries;
  const second = others.find(({ kind }) => kind === 'query' || first?.kind === 'query');
  if (second) {
    const message = 'This is a second query, and only one can be graded. Remove one, or make the first a view.';
    throw new InvalidSubmission('several-queries', message, second.place);
  }
  if (queries.length <= MAX_INSERTS) return;
  const message = `The submission has more than ${MAX_INSERTS} INSERTs, which is the limit.`;
  throw new LimitExceeded('query-too-large', message, queries[MAX_INSERTS]?.place);
}
