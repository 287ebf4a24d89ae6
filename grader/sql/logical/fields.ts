import type { JoinType } from '../../model/plan-summary.ts';
import { type DataType, isTimestamp, materialized, withNullable } from '../../model/types.ts';
import { type ColumnExpr, column, columnsOf, type Expr, replaceColumns } from '../expressions/expr.ts';
import { limitTerms } from '../limits.ts';
import type { Field, Item, Join, Project, Relation } from './relation.ts';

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

/** The id that an item passes on as it is. To Flink, a NOT NULL column that becomes nullable is a CAST. */
export function passedBy({ field, expr }: Item): number | undefined {
  return expr.kind === 'column' && expr.type.nullable === field.type.nullable ? expr.index : undefined;
}

/** Whether an item is a bare literal to Flink, and not one that is cast to a nullable type. */
export function isBareLiteral({ field, expr }: Item): boolean {
  return expr.kind === 'literal' && (expr.value === null || !field.type.nullable);
}

/** Whether a projection passes on all of its input, in order. */
export function isIdentity({ input, items }: Project): boolean {
  const fields = fieldsOf(input);
  return items.length === fields.length && items.every((item, i) => passedBy(item) === fields[i]?.id);
}

export function padsLeft(type: JoinType): boolean {
  return type === 'right' || type === 'full';
}

export function padsRight(type: JoinType): boolean {
  return type === 'left' || type === 'full';
}

/** The event times of a temporal join's right side. */
export function versionTimes({ asOf, right }: Join): Field[] {
  return asOf ? fieldsOf(right).filter(({ type }) => type.timeAttribute === 'rowtime') : [];
}

const knownFields = new WeakMap<Relation, readonly Field[]>();

export function fieldsOf(relation: Relation): readonly Field[] {
  const fields = knownFields.get(relation) ?? outputOf(relation);
  knownFields.set(relation, fields);
  return fields;
}

function outputOf(relation: Relation): readonly Field[] {
  switch (relation.kind) {
    case 'scan':
    case 'values':
    case 'union':
    case 'set-operation':
      return relation.fields;
    case 'project':
      return relation.items.map(({ field }) => field);
    case 'filter':
    case 'sort':
    case 'replicate':
      return fieldsOf(relation.input);
    case 'expand':
    case 'window-assign':
      return [...fieldsOf(relation.input), ...relation.added];
    case 'over':
      return [...fieldsOf(relation.input), ...relation.aggregations.map(({ field }) => field)];
    case 'rank':
      return relation.number ? [...fieldsOf(relation.input), relation.number] : fieldsOf(relation.input);
    case 'aggregate': {
      const computed = [...relation.aggregations, ...(relation.groupWindow?.properties ?? [])];
      return [...relation.keys, ...computed.map(({ field }) => field)];
    }
    case 'join': {
      const { type, left, right } = relation;
      if (type === 'semi' || type === 'anti') return fieldsOf(left);
      return [
        ...(padsLeft(type) ? fieldsOf(left).map(nullable) : fieldsOf(left)),
        ...(padsRight(type) ? fieldsOf(right).map(nullable) : fieldsOf(right)),
      ];
    }
  }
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
