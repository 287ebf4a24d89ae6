import { type DataType, typeName } from '../../model/types.ts';
import type { Row, Value } from '../../model/values.ts';

/** A typed scalar expression. Every coercion in it is an explicit CAST. */
export type Expr = LiteralExpr | ColumnExpr | CallExpr;

export interface LiteralExpr {
  readonly kind: 'literal';
  readonly type: DataType;
  /** Never a nested value: that stays a call, however constant. */
  readonly value: Value;
}

export interface ColumnExpr {
  readonly kind: 'column';
  readonly type: DataType;
  /** A position in the input row. In a logical plan it is the column's id instead. */
  readonly index: number;
}

/**
 * The planner reads these names, so typing keeps them: AND and OR (two or more arguments), NOT, the six comparisons,
 * `+`, `-`, IS [NOT] NULL, IS [NOT] TRUE, IS [NOT] FALSE, IS [NOT] DISTINCT FROM, CASE, COALESCE, CAST, TRY_CAST and
 * PROCTIME. BETWEEN and an IN list are spelled out as comparisons.
 */
export interface CallExpr {
  readonly kind: 'call';
  readonly type: DataType;
  readonly name: string;
  readonly args: readonly Expr[];
  /** Set on a CAST that only we make: Flink compares the two sides of IS NOT DISTINCT FROM as they are. */
  readonly unwritten?: true;
  /** Set on an IS NOT DISTINCT FROM or a CAST that Flink's planner keeps as it is, where it could see through it. */
  readonly opaque?: true;
  /** The query's `table.local-time-zone`, where that is not UTC. */
  readonly zone?: string;
}

export interface AggregateCall {
  /** In upper case. */
  readonly name: string;
  /** Columns and literals only. */
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  /** A BOOLEAN column: only rows where it is true count. */
  readonly filter?: Expr;
  readonly type: DataType;
}

/** What an expression may read besides its row. */
export interface Clock {
  readonly processingTime: number;
  /** Of the operator that evaluates the expression. */
  readonly watermark: number;
  /** That operator's. Its id seeds the random functions. */
  readonly node?: { readonly id: number };
}

export type Evaluator = (row: Row, clock: Clock) => Value;

export function literal(value: Value, type: DataType): LiteralExpr {
  return { kind: 'literal', type: { ...type, nullable: value === null }, value };
}

export function column(index: number, type: DataType): ColumnExpr {
  return { kind: 'column', type, index };
}

const digests = new WeakMap<Expr, string>();

/** Equal for two expressions exactly when they are written the same. */
export function digest(expr: Expr): string {
  if (expr.kind === 'column') return `$${expr.index}`;
  const { kind, precision, scale, parts } = expr.type;
  const type = parts ? typeName(expr.type) : `${kind}${precision},${scale}`;
  if (expr.kind === 'literal')
    return `${typeof expr.value === 'string' ? JSON.stringify(expr.value) : expr.value}:${type}`;
  const known = digests.get(expr) ?? `${expr.name}:${type}(${expr.args.map(digest).join(' ')})`;
  digests.set(expr, known);
  return known;
}

export function columnsOf(expr: Expr): number[] {
  if (expr.kind === 'call') return expr.args.flatMap(columnsOf);
  return expr.kind === 'column' ? [expr.index] : [];
}

export function replaceColumns(expr: Expr, replace: (column: ColumnExpr) => Expr): Expr {
  if (expr.kind === 'call') return { ...expr, args: expr.args.map((arg) => replaceColumns(arg, replace)) };
  return expr.kind === 'column' ? replace(expr) : expr;
}

const termCounts = new WeakMap<Expr, number>();

/** Counts an operand each time that it is used, without walking it again. */
export function countTerms(expr: Expr): number {
  if (expr.kind !== 'call') return 1;
  const count = termCounts.get(expr) ?? expr.args.reduce((sum, arg) => sum + countTerms(arg), 1);
  termCounts.set(expr, count);
  return count;
}
