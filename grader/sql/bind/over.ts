import { InvalidSubmission } from '../../model/errors.ts';
import { BIGINT, isInteger, isMapping, notNull } from '../../model/types.ts';
import { isAggregate, typeAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { cast } from '../expressions/cast.ts';
import { type AggregateCall, digest, type Expr, literal } from '../expressions/expr.ts';
import { simplify } from '../expressions/simplify.ts';
import { Operands, project } from '../logical/build.ts';
import { keep, newField, ref, validatedType } from '../logical/fields.ts';
import type { Field, Ordering, Relation } from '../logical/relation.ts';
import type { Over, OverWindow } from '../logical/relations/over.ts';
import { RANKING_FUNCTIONS } from '../logical/relations/over.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Call, OrderItem, Select, WindowDefinition } from '../syntax/ast.ts';
import { bindAggregateArguments, bindExpression, type Site } from './expression.ts';

/** Flink sorts NULL as the least value. */
export function orderingOf(field: Field, { expression, descending, nulls }: OrderItem): Ordering {
  if (isMapping(field.type)) {
    const message = `A ${field.type.kind} has no order. Sort by one of its values, or by another column.`;
    throw new InvalidSubmission('not-sortable', message, expression.place);
  }
  return { field, descending, nullsFirst: nulls ? nulls === 'first' : !descending };
}

/** The OVER calls of one SELECT, gathered while its clauses are bound. */
export class OverCalls {
  readonly #select: Select;
  readonly #site: Site;
  readonly #operands = new Operands();

  readonly #aggregations = new Map<string, Over['aggregations'][number]>();
  #first: Call | undefined;

  /** `site` is where the calls' own arguments are bound. */
  constructor(select: Select, site: Site) {
    this.#select = select;
    this.#site = site;
  }

  bind(node: Call, definition: WindowDefinition): Expr {
    const { name, place } = node;
    this.#first ??= node;
    if (node.filter) {
      const message = `Flink takes no FILTER together with OVER. Write ${name}(CASE WHEN condition THEN value END) OVER ….`;
      throw new InvalidSubmission('over-filter', message, place);
    }
    const window = this.#window(this.#resolve(definition), name);
    const args = bindAggregateArguments(node, this.#site);
    const distinct = node.distinct ?? false;
    if (RANKING_FUNCTIONS.has(name)) {
      if (args.length > 0 || node.star)
        throw new InvalidSubmission('wrong-arguments', `${name}() takes no arguments.`, place);
      return this.#intern({ name, args, distinct, type: notNull(BIGINT) }, window);
    }
    if (!isAggregate(name)) {
      call(name, args, place);
      throw new InvalidSubmission('not-an-aggregate', `${name} is no aggregate, so it takes no OVER.`, place);
    }

    // Calcite knows that a frame holds a row only where it has no bound.
    const mayBeEmpty = window.preceding !== undefined || name === 'SUM' || name === 'AVG';
    const typed = typeAggregate(name, args, { distinct, mayBeEmpty }, place);
    const inputs = typed.args.map((arg) => (arg.kind === 'literal' ? arg : ref(this.#operands.fieldFor(arg))));
    if (name !== 'SUM' && name !== 'AVG') return this.#intern({ ...typed, args: inputs, distinct }, window);
    // Calcite computes both from a count and a sum, and the division rounds differently from AVG's own.
    const part = (partName: string): Expr =>
      this.#intern({ ...typeAggregate(partName, inputs, { distinct, mayBeEmpty }, place), distinct }, window);
    const [count, total] = [part('COUNT'), part('SUM0')];
    const sum = call('CASE', [call('>', [count, literal(0n, BIGINT)]), total, literal(null, total.type)]);
    return name === 'SUM' ? sum : cast(call('/', [sum, count]), typed.type);
  }

  apply(relation: Relation): Relation {
    if (!this.#first) return relation;
    const input = project(relation, [...fieldsOf(relation).map(keep), ...this.#operands.computed]);
    return { kind: 'over', input, aggregations: [...this.#aggregations.values()], place: this.#first.place };
  }

  #intern(aggregate: AggregateCall, window: OverWindow): Expr {
    const asCall: Expr = { kind: 'call', ...aggregate };
    const key = `${digest(asCall)}  ${aggregate.distinct} ${JSON.stringify(window)}`;
    const known = this.#aggregations.get(key) ?? {
      field: newField(aggregate.name, validatedType(asCall)),
      call: aggregate,
      window,
    };
    this.#aggregations.set(key, known);
    return ref(known.field);
  }

  #resolve(definition: WindowDefinition, seen: readonly string[] = []): WindowDefinition {
    const { base: name, place } = definition;
    if (name === undefined) return definition;
    const named = this.#select.windows.find((window) => window.name.text === name);
    if (!named || seen.includes(name)) {
      throw new InvalidSubmission(
        'unknown-window',
        `No window is called ${name}. Define it: WINDOW ${name} AS (…).`,
        place,
      );
    }
    const base = this.#resolve(named.definition, [...seen, name]);
    const frame = definition.frame ?? base.frame;
    const orderBy = definition.orderBy.length > 0 ? definition.orderBy : base.orderBy;
    return { place, partitionBy: base.partitionBy, orderBy, ...(frame && { frame }) };
  }

  #window({ partitionBy, orderBy, frame, place }: WindowDefinition, name: string): OverWindow {
    const needsOrder = RANKING_FUNCTIONS.has(name) || name === 'LAG' || name === 'LEAD';
    if (needsOrder && frame) {
      throw new InvalidSubmission('over-frame', `${name} takes no ROWS or RANGE clause. Remove it.`, place);
    }
    if (needsOrder && orderBy.length === 0) {
      throw new InvalidSubmission('over-without-order', `${name} needs an ORDER BY inside its OVER (…).`, place);
    }
    const fieldFor = (node: OrderItem['expression']): Field =>
      this.#operands.fieldFor(bindExpression(node, this.#site), node.kind === 'column' ? node.path.at(-1) : undefined);
    return {
      partition: [...new Set(partitionBy.map(fieldFor))].sort((a, b) => a.id - b.id),
      order: orderBy.map((item) => orderingOf(fieldFor(item.expression), item)),
      unit: frame?.unit ?? (name === 'ROW_NUMBER' ? 'rows' : 'range'),
      preceding: frame && this.#preceding(frame),
      endsAtCurrentRow: !frame || frame.to.kind === 'current-row',
    };
  }

  #preceding({ unit, from }: NonNullable<WindowDefinition['frame']>): number | undefined {
    if (!('distance' in from)) return from.kind === 'current-row' ? 0 : undefined;
    const distance = simplify(bindExpression(from.distance, this.#site));
    const fits = unit === 'rows' ? isInteger(distance.type) : distance.type.kind === 'INTERVAL_DAY_TIME';
    if (from.kind === 'preceding' && distance.kind === 'literal' && fits && Number(distance.value) >= 0) {
      return Number(distance.value);
    }
    const example = unit === 'rows' ? 'ROWS BETWEEN 2 PRECEDING' : "RANGE BETWEEN INTERVAL '1' HOUR PRECEDING";
    throw new InvalidSubmission(
      'over-frame',
      `On a stream, write this frame as ${example} AND CURRENT ROW.`,
      from.distance.place,
    );
  }
}
