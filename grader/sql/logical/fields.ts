import type { JoinType } from '../../model/plan-summary.ts';
import { type DataType, isTimestamp, materialized, withNullable } from '../../model/types.ts';
import { type ColumnExpr, column, columnsOf, type Expr, replaceColumns } from '../expressions/expr.ts';
import { isRandom } from '../expressions/simplify.ts';
import { limitTerms } from '../limits.ts';
import type { Field, Ids, Item } from './relation.ts';

let lastId = 0;

export function newField(name: string, type: DataType): Field {
  return { id: ++lastId, name, type };
}

export function ref({ id, type }: Field): ColumnExpr {
  return column(id, type);
}

/** Passes a field through a projection. */
export function keep(field: Field): Item {
  return { field, expr: ref(field) };
}

/** Gives an expression a field of its own. */
export function define(name: string, expr: Expr): Item {
  return { field: newField(name, validatedType(expr)), expr };
}

export function nullable(field: Field): Field {
  return { ...field, type: withNullable(field.type, true) };
}

export function idsOf(fields: readonly Field[]): Set<number> {
  return new Set(fields.map(({ id }) => id));
}

/** Those of the ids that are these fields'. */
export function among(fields: readonly Field[], ids: Ids): Ids {
  return idsOf(fields.filter(({ id }) => ids.has(id)));
}

export function readsOnly(expr: Expr, ids: ReadonlySet<number>): boolean {
  return columnsOf(expr).every((id) => ids.has(id));
}

const definitions = new WeakMap<readonly Item[], ReadonlyMap<number, Expr>>();

/** Replaces each field that the items define by its expression. */
export function inline(expr: Expr, items: readonly Item[]): Expr {
  const byId = definitions.get(items) ?? new Map(items.map((item) => [item.field.id, item.expr]));
  definitions.set(items, byId);
  return limitTerms(replaceColumns(expr, (used) => byId.get(used.index) ?? used));
}

/** Whether inlining the items would draw one of their random values twice, and so make two values of it. */
export function copiesRandom(exprs: readonly Expr[], items: readonly Item[]): boolean {
  const isReadTwice = ({ id }: Field): boolean => exprs.flatMap(columnsOf).filter((read) => read === id).length > 1;
  return items.some(({ field, expr }) => isRandom(expr) && isReadTwice(field));
}

/** The id that an item passes on as it is. To Flink, a NOT NULL column that becomes nullable is a CAST. */
export function passedBy({ field, expr }: Item): number | undefined {
  return expr.kind === 'column' && expr.type.nullable === field.type.nullable ? expr.index : undefined;
}

/** Whether an item is a bare literal to Flink, and not one that is cast to a nullable type. */
export function isBareLiteral({ field, expr }: Item): boolean {
  return expr.kind === 'literal' && (expr.value === null || !field.type.nullable);
}

export function padsLeft(type: JoinType): boolean {
  return type === 'right' || type === 'full';
}

export function padsRight(type: JoinType): boolean {
  return type === 'left' || type === 'full';
}

/** The functions to which Flink's validator gives their argument's very type, time attribute included. */
const KEEPS_TYPE = new Set(
  '+ - FLOOR CEIL TIMESTAMPADD COALESCE CASE IF IFNULL NULLIF GREATEST LEAST MIN MAX FIRST_VALUE LAST_VALUE'.split(' '),
);

/** An expression's type with the time attribute that Flink's validator sees: see `Field.type`. */
export function validatedType(expr: Expr): DataType {
  if (expr.kind !== 'call' || expr.name === 'PROCTIME') return expr.type;
  const plain = materialized(expr.type);
  if (!KEEPS_TYPE.has(expr.name) || !isTimestamp(plain)) return plain;
  const timeAttribute = expr.args.map(validatedType).find(isTimestamp)?.timeAttribute;
  return timeAttribute ? { ...plain, timeAttribute } : plain;
}
