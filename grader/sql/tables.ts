import { unsupported } from '../model/errors.ts';
import { CLOCK_START, NO_WATERMARK, type Table } from '../model/table.ts';
import { type DataType, materialized } from '../model/types.ts';
import type { Row, Value } from '../model/values.ts';
import { defineSpecTable } from './catalog/definition.ts';
import { compile } from './expressions/compile.ts';
import type { Clock, Expr } from './expressions/expr.ts';
import { parseColumnDefinition } from './syntax/parse.ts';

// What the other layers need to know of a spec's tables, whose columns are written in Flink DDL.

export interface ComputedColumn {
  readonly name: string;
  readonly type: DataType;
  readonly proctime: boolean;
  readonly evaluate: (row: Row) => Value;
}

const CLOCK: Clock = { processingTime: CLOCK_START, watermark: NO_WATERMARK };

/** Undefined for a computed column. */
export function storedType(definition: string): DataType | undefined {
  const parsed = parseColumnDefinition(definition);
  if (parsed.kind === 'unsupported') throw unsupported(parsed.feature, parsed.place);
  return parsed.kind === 'computed' ? undefined : parsed.type;
}

/** Throws unless the table's computed columns, key and watermark make sense. */
export function checkTable(table: Table): void {
  defineSpecTable(table);
}

export function computedColumns(table: Table): ComputedColumn[] {
  const { stored, columns } = defineSpecTable(table);
  return columns
    .filter(({ name }) => !stored.some((column) => column.name === name))
    .map(({ name, expr }) => ({
      name,
      type: materialized(expr.type),
      proctime: expr.type.timeAttribute === 'proctime',
      evaluate: evaluator(expr),
    }));
}

/** Reads a row's event time, which is null where the table has no watermark. */
export function eventTimeOf(table: Table): (row: Row) => number | null {
  const time = defineSpecTable(table).columns.find(({ name }) => name === table.watermark?.column);
  if (!time) return () => null;
  const evaluate = evaluator(time.expr);
  return (row) => {
    const value = evaluate(row);
    return typeof value === 'number' ? value : null;
  };
}

function evaluator(expr: Expr): (row: Row) => Value {
  const evaluate = compile(expr);
  return (row) => evaluate(row, CLOCK);
}
