import type { Table } from '../../model/table.ts';
import { isTimestamp } from '../../model/types.ts';
import { RESERVED_WORDS } from '../../sql/syntax/keywords.ts';
import type { Edit, QueryText, Span } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import { computedColumns } from '../../sql/tables.ts';

/** Each `FOR SYSTEM_TIME AS OF <column>`. */
export function asOfClauses(query: QueryText): Span[] {
  return query
    .find('FOR', 'SYSTEM_TIME', 'AS', 'OF')
    .map(({ from, to }) => ({ from, to: to + (['.', '('].includes(query.word(to + 1)) ? 3 : 1) }));
}

/** Puts each other time column in the place of each one that the query names. */
export function timeColumnEdits(query: QueryText, tables: readonly Table[]): Edit[] {
  const columns = tables.flatMap((table) => timeColumnsOf(table).map((name) => ({ table, name })));
  return query.tokens.flatMap((token, index) => {
    const used = columns.find(({ name }) => name === nameAt(query, index));
    const isDeclared = query.word(index - 1) === 'AS' || query.word(index + 1).startsWith('TIMESTAMP');
    if (!used || token.kind === 'string' || isDeclared) return [];
    const qualified = query.word(index - 1) === '.';
    const span = { from: qualified ? index - 2 : index, to: index + 1 };
    return columns.flatMap(({ table, name }) => {
      const qualifier = table === used.table ? nameAt(query, span.from) : aliasOf(query, table);
      if (qualifier === undefined || (table !== used.table && !qualified)) return [];
      const shown = qualified ? `${qualifier}.${name}` : name;
      if (shown === query.show(span)) return [];
      return query.replace(span, shown.replace(/[^.]+/g, '`$&`'), `${query.show(span)} -> ${shown}`);
    });
  });
}

function timeColumnsOf(table: Table): string[] {
  return [...table.columns, ...computedColumns(table)].filter(({ type }) => isTimestamp(type)).map(({ name }) => name);
}

export function nameAt(query: QueryText, index: number): string | undefined {
  const token = query.tokens[index];
  return token?.kind === 'word' || token?.kind === 'backticked' ? unquoted(token) : undefined;
}

/** What the query calls a table. Undefined where it does not read it. */
function aliasOf(query: QueryText, table: Table): string | undefined {
  const index = query.tokens.findIndex(
    (_, i) => nameAt(query, i) === table.name && ['FROM', 'JOIN', ','].includes(query.word(i - 1)),
  );
  if (index < 0) return undefined;
  const after = asOfClauses(query).find(({ from }) => from === index + 1)?.to ?? index + 1;
  if (query.word(after) === 'AS') return nameAt(query, after + 1);
  return (RESERVED_WORDS.has(query.word(after)) ? undefined : nameAt(query, after)) ?? table.name;
}
