import type { Place } from '../../model/errors.ts';
import { digest, type Expr } from '../expressions/expr.ts';
import { define, keep } from './fields.ts';
import type { Field, Item, Relation } from './relation.ts';
import type { Project } from './relations/project.ts';
import { fieldsOf, isIdentity } from './traverse.ts';

export function project(input: Relation, items: readonly Item[]): Project {
  return { kind: 'project', input, items };
}

/** A projection that counts as an operator only if it does something. */
export function select(input: Relation, items: readonly Item[]): Project {
  const projection = project(input, items);
  return isIdentity(projection) ? { ...projection, isAlias: true } : projection;
}

/** Has no field but those that are wanted. */
export function trim(input: Relation, wanted: ReadonlySet<number>): Relation {
  const fields = fieldsOf(input);
  const kept = fields.filter(({ id }) => wanted.has(id));
  return kept.length === fields.length ? input : project(input, kept.map(keep));
}

/** What a SELECT with no FROM reads. */
export const ONE_ROW: Relation = { kind: 'values', fields: [], rows: [[]] };

export function empty(fields: readonly Field[]): Relation {
  return { kind: 'values', fields, rows: [] };
}

export function filter(input: Relation, conditions: readonly Expr[], place?: Place): Relation {
  return conditions.length === 0 ? input : { kind: 'filter', input, conditions, place };
}

/** Adds fields to all that the input has. */
export function extend(input: Relation, items: readonly Item[]): Relation {
  return items.length === 0 ? input : project(input, [...fieldsOf(input).map(keep), ...items]);
}

export function distinct(input: Relation, place: Place, ttl?: number): Relation {
  return { kind: 'aggregate', input, keys: fieldsOf(input), aggregations: [], ttl, place };
}

/** Collects the expressions that an operator needs as fields of its input. */
export class Operands {
  readonly items: Item[] = [];
  readonly #byDigest = new Map<string, Field>();

  fieldFor(expr: Expr, name: string = '$f'): Field {
    const key = digest(expr);
    const known = this.#byDigest.get(key);
    if (known) return known;
    const item = expr.kind === 'column' ? keep({ id: expr.index, name, type: expr.type }) : define(name, expr);
    this.items.push(item);
    this.#byDigest.set(key, item.field);
    return item.field;
  }

  /** Those that the input does not have yet. */
  get computed(): Item[] {
    return this.items.filter(({ expr }) => expr.kind !== 'column');
  }
}
