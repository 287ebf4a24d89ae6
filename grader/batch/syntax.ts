// DuckDB's own syntax tree of a query, as `json_serialize_sql` gives it.
import { formatDecimal } from '../model/decimal.ts';

/** The fields that we read. Each kind of node has only some of them. */
export interface Syntax {
  readonly class?: string;
  readonly type?: string;
  readonly column_names?: readonly string[];
  readonly function_name?: string;
  readonly table_name?: string;
  readonly children?: readonly Syntax[];
  readonly child?: Syntax;
  readonly left?: Syntax;
  readonly right?: Syntax;
  readonly input?: Syntax;
  readonly lower?: Syntax;
  readonly upper?: Syntax;
  readonly cast_type?: { readonly id: string };
  readonly value?: {
    readonly type?: { readonly id: string; readonly type_info?: { readonly scale?: number } };
    readonly value?: unknown;
  };
  readonly distinct?: boolean;
  readonly partitions?: readonly Syntax[];
  readonly modifiers?: readonly Syntax[];
  readonly group_expressions?: readonly Syntax[];
  readonly aggregate_handling?: string;
  readonly qualify?: Syntax;
  readonly join_type?: string;
  readonly using_columns?: readonly string[];
  readonly setop_type?: string;
  readonly setop_all?: boolean;
}

/** The first statement's tree. Undefined where it is no SELECT: running it gives the better message. */
export async function parseQuery(sql: string): Promise<Syntax | undefined> {
  const connection = await (await import('./database.ts')).connect();
  try {
    const call = 'SELECT json_serialize_sql($1::VARCHAR, skip_null := true)';
    const [[json] = []] = (await connection.runAndReadAll(call, [sql])).getRows();
    const { statements }: { statements?: { node: Syntax }[] } = JSON.parse(String(json));
    return statements?.[0]?.node;
  } finally {
    connection.closeSync();
  }
}

/** A node and all below it, each before its children. */
export function nodesIn(tree: unknown): Syntax[] {
  if (typeof tree !== 'object' || tree === null) return [];
  const below = Object.values(tree).flatMap(nodesIn);
  return Array.isArray(tree) ? below : [tree, ...below];
}

/** In lower case, without its table. */
export function columnName(node: Syntax | undefined): string | undefined {
  return node?.column_names?.at(-1)?.toLowerCase();
}

export function textOf(node: Syntax | undefined): string | undefined {
  const value = node?.class === 'CONSTANT' ? node.value?.value : undefined;
  return typeof value === 'string' ? value : undefined;
}

export function numberOf(node: Syntax | undefined): string | undefined {
  const { type, value } = (node?.class === 'CONSTANT' && node.value) || {};
  if (typeof value !== 'number') return undefined;
  return type?.id === 'DECIMAL' ? formatDecimal(BigInt(value), type.type_info?.scale ?? 0) : String(value);
}
