import type { RowKind } from './change.ts';

/** What an operator remembers, and what stops that from growing. */
export interface KeptState {
  /** In words for a student: "one row for each key". */
  readonly keeps: string;
  /** `clock` is processing time, and `keys` is the number of distinct keys. */
  readonly bound: 'watermark' | 'clock' | 'ttl' | 'keys' | 'nothing';
  /** In milliseconds, where the bound is `ttl`. */
  readonly ttl?: number;
}

/** One operator of a plan, as `grade explain` shows it. */
export interface ExplainedNode {
  /** The same text and tables give the same ids. */
  readonly id: number;
  /** Its name in Flink's EXPLAIN. */
  readonly operator: string;
  readonly inputs: readonly number[];
  /** None for a sink. */
  readonly kinds: readonly RowKind[];
  /** What it computes, as short clauses: "GROUP BY currency". */
  readonly details: readonly string[];
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  /** The smallest, if it has any. An empty one means a single row. */
  readonly upsertKey: readonly string[] | null;
  /** `name` is what a measurement of state calls it: "regular join (line 3)". */
  readonly state: (KeptState & { readonly name: string }) | null;
  readonly line: number;
  readonly column: number;
}

/** For a message: "Join (line 3)", or "TableSourceScan of rates (line 3)". */
export function located({ operator, details, line }: ExplainedNode): string {
  return `${operator}${operator === 'TableSourceScan' ? ` of ${details[0]}` : ''} (line ${line})`;
}

/** The operators that a result's updates pass through, from the first that emits any to the last. */
export function updatePath(nodes: readonly ExplainedNode[], last: ExplainedNode): ExplainedNode[] {
  // A temporal join takes in its right side's updates, and passes on only its left side's.
  const inputs = last.operator === 'TemporalJoin' ? last.inputs.slice(0, 1) : last.inputs;
  const source = nodes.find(({ id, kinds }) => inputs.includes(id) && kinds.length > 1);
  const before = source && last.kinds.length !== 1 ? updatePath(nodes, source) : [];
  return last.kinds.length > 1 ? [...before, last] : before;
}

/** The last operator of each output. */
export function rootsOf(nodes: readonly ExplainedNode[]): ExplainedNode[] {
  const read = new Set(nodes.flatMap(({ inputs }) => inputs));
  return nodes.filter(({ id }) => !read.has(id));
}
