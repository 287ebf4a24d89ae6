import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completeFromList,
  ifNotIn,
} from '@codemirror/autocomplete';
import { javascript } from '@codemirror/lang-javascript';
import { SQLDialect, sql } from '@codemirror/lang-sql';
import type { Extension } from '@codemirror/state';
import type { Language } from '../../course/exercise.ts';
import { distinctBy } from '../../model/arrays.ts';
import type { Context } from '../../sandbox/api.ts';
import type { TableInfo } from '../api.ts';

const FLINK_SQL = SQLDialect.define({
  identifierQuotes: '`',
  keywords:
    'after all and as asc begin between by case cast create cross cumulate current day define desc descriptor ' +
    'distinct else end enforced except execute exists false filter first following for from full group having hop ' +
    'hour in inner insert intersect interval into is join key last lateral left like limit match match_recognize ' +
    'measures minute next not null nulls of offset on or order ordinality outer over partition past pattern ' +
    'preceding primary qualify range right row rows second select session set skip statement system_time table ' +
    'temporary then to true tumble unbounded union unnest using values view watermark when where window with within',
  types:
    'array bigint boolean bytes char date decimal double float int map smallint string time timestamp timestamp_ltz tinyint varchar',
});

/** What the parser knows, and not the table of functions. */
const WINDOW_WORDS = ['window_start', 'window_end', 'window_time'];
const RANKING_FUNCTIONS = ['ROW_NUMBER'];

const CONTEXT_MEMBERS: Readonly<Record<keyof Context, string>> = {
  key: '',
  timestamp: ': number',
  currentWatermark: ': number',
  collect: '(row, kind?)',
  registerEventTimeTimer: '(time)',
  deleteEventTimeTimer: '(time)',
  currentProcessingTime: ': number',
  registerProcessingTimeTimer: '(time)',
  deleteProcessingTimeTimer: '(time)',
  timeDomain: '',
  valueState: '(name, { ttl }?)',
  listState: '(name, { ttl }?)',
  mapState: '(name, { ttl }?)',
};

/** A language, with completion of the exercise's tables and columns and of what the grader offers. */
export function languageSupport(
  language: Language,
  tables: readonly TableInfo[],
  functions: readonly string[],
): Extension {
  if (language === 'changelog') return [];
  const columns = distinctBy(tables.flatMap(columnsOf), (column) => column.label);
  if (language === 'ts') {
    const support = javascript({ typescript: true });
    const names = [...columns, ...tables.map(({ name }) => ({ label: name, type: 'type' }))];
    return [
      support,
      support.language.data.of({ autocomplete: (context: CompletionContext) => completeOperator(context, names) }),
    ];
  }
  const schema = Object.fromEntries(tables.map((table) => [table.name, columnsOf(table)]));
  const words = completeFromList([
    ...columns,
    ...WINDOW_WORDS.map((label) => ({ label, type: 'property' })),
    ...[...new Set([...functions, ...RANKING_FUNCTIONS])].map((label) => ({ label, type: 'function' })),
  ]);
  // After a dot, the library offers the columns of that table alone.
  const unqualified = (context: CompletionContext) => (context.matchBefore(/\.\w*/) ? null : words(context));
  return [
    sql({ dialect: FLINK_SQL, schema, upperCaseKeywords: true }),
    FLINK_SQL.language.data.of({ autocomplete: ifNotIn(['String', 'LineComment', 'BlockComment'], unqualified) }),
  ];
}

function columnsOf({ columns, computed }: TableInfo): Completion[] {
  return [...columns, ...computed.map((name) => ({ name, type: 'computed' }))].map(({ name, type }) => ({
    label: name,
    detail: type,
    type: 'property',
    boost: 1,
  }));
}

function completeOperator(context: CompletionContext, names: readonly Completion[]): CompletionResult | null {
  const member = context.matchBefore(/\w+\.\w*/);
  if (!member || member.text.startsWith('Math.') || /^\d/.test(member.text)) return null;
  const members = Object.entries(CONTEXT_MEMBERS).map(([label, detail]) => ({
    label,
    detail,
    type: detail.startsWith('(') ? 'method' : 'property',
  }));
  return {
    from: member.from + member.text.indexOf('.') + 1,
    options: member.text.startsWith('ctx.') ? members : names,
    validFor: /^\w*$/,
  };
}
