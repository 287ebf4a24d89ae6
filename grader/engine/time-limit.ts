import { Budget } from '../model/budget.ts';

const MATCHES_PATTERN = /regexp|similar|like|str_to_map|json_/i;
const LENGTHENS_TEXT =
  /repeat|[lr]pad|space|replace|\|\||concat|overlay|listagg|hex|base64|encode|array|map|(char|binary)\s*\(/i;
const LONG_QUERY = 5000;

export function queryBudget(): Budget {
  return new Budget(
    'The query passed the time limit. Look for a costly function of very many rows, a pattern that can match the ' +
      'same text in many ways, such as (a+)+, or views and conditions that are enormous once they are written out.',
  );
}

/**
 * Whether a single row may take long. A watchdog costs as much as a short replay, so other queries are only stopped
 * between rows. The budget is the same either way, so a word in a comment changes no verdict.
 */
export function mayStall(sql: string): boolean {
  return sql.length > LONG_QUERY || MATCHES_PATTERN.test(sql) || LENGTHENS_TEXT.test(sql);
}
