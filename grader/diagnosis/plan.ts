// Questions about the submission's plan.
import type { OperatorFacts, OperatorSummary, Term } from '../model/plan-summary.ts';
import type { Failure } from './rule.ts';

type Name = OperatorFacts['operator'];

export type Operator<N extends Name> = OperatorSummary & { readonly operator: N };

export const JOINS = ['regular-join', 'interval-join', 'temporal-join', 'lookup-join', 'window-join'] as const;

export type Join = Operator<(typeof JOINS)[number]>;

/** The operators of these kinds at or under `root`, inputs first. */
export function under<N extends Name>(root: OperatorSummary, ...names: readonly N[]): Operator<N>[] {
  const below = root.inputs.flatMap((input) => under(input, ...names));
  return is(root, ...names) ? [...below, root] : below;
}

export function operators<N extends Name>({ trace }: Failure, ...names: readonly N[]): Operator<N>[] {
  return trace.plan ? under(trace.plan.root, ...names) : [];
}

export function is<N extends Name>(operator: OperatorSummary, ...names: readonly N[]): operator is Operator<N> {
  return names.some((name) => name === operator.operator);
}

/** The tables whose columns a join's equalities compare, the left one first. */
export function joinedTables({ keys }: Join): readonly [string, string] | undefined {
  const [left, right] = keys[0]?.map(({ origin }) => origin?.table) ?? [];
  return left !== undefined && right !== undefined && left !== right ? [left, right] : undefined;
}

/** What the submission computes for one of the spec's output columns. */
export function outputTerm({ trace }: Failure, column: string): Term | undefined {
  return trace.plan?.outputs[trace.columns.findIndex(({ name }) => name.toLowerCase() === column.toLowerCase())];
}

export function readsTable({ columns }: Term, table: string): boolean {
  return columns.some((column) => column.table === table);
}

/** The tables whose event time a term reads. */
export function timesRead({ spec }: Failure, { columns }: Term): string[] {
  return spec.tables
    .filter(({ name, watermark }) =>
      columns.some(({ table, column }) => table === name && column === watermark?.column),
    )
    .map(({ name }) => name);
}

/** Whether a condition may be true of a NULL. It errs towards yes. */
export function allowsNull({ text }: Term): boolean {
  return /\b(null|coalesce|ifnull|distinct|true|false|case|if|or)\b/i.test(text);
}
