// A setting that never reaches the query, or that harms it.

import type { Statement } from '../../sql/syntax/ast.ts';
import { parseScript } from '../../sql/syntax/parse.ts';
import type { QueryText } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import { insertion, type Mend } from '../mend.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showEvent } from '../words.ts';

type Setting = Extract<Statement, { kind: 'set' }>;

export function settingsAfterQuery({ submission }: Failure): Setting[] {
  const statements = parseScript(submission.text);
  const last = statements.findLastIndex(({ kind }) => kind === 'query' || kind === 'insert');
  return last < 0 ? [] : statements.slice(last).filter((statement) => statement.kind === 'set');
}

export function tooLate({ key, place }: Setting): Diagnosis {
  const message = `The SET of ${key} comes after the query, and so has no effect on it. Statements run in order, and a query is planned with the settings above it.`;
  return { code: 'set-after-the-query', message, place };
}

export function setAfterQuery(query: QueryText, failure: Failure): Mend[] {
  return settingsAfterQuery(failure).map((setting) => ({
    ...tooLate(setting),
    edits: [insertion(query, -1, `SET '${setting.key}' = '${setting.value}';`)],
  }));
}

export function needlessTtl(query: QueryText, { trace }: Failure): Mend[] {
  const step = trace.steps.find(({ evicted }) => evicted?.length);
  const from = query.tokens.findIndex((token) => unquoted(token) === 'table.exec.state.ttl') + 2;
  const ttl = query.tokens[from];
  if (!step || from < 2 || !ttl) return [];
  const message = `Your TTL of ${unquoted(ttl)} began to evict state at ${showEvent(step.event)}, and a later row needed some of it. A TTL goes by the wall clock, and cannot know what is still of use.`;
  return [
    {
      code: 'ttl-evicts-needed-row',
      message,
      event: step.event,
      edits: [query.replace({ from, to: from + 1 }, "'0'")],
    },
  ];
}
