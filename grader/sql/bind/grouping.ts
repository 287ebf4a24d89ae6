import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { BIGINT, notNull } from '../../model/types.ts';
import { expandAggregate, isAggregate, typeAggregate } from '../expressions/aggregates/index.ts';
import { call } from '../expressions/calls.ts';
import { type AggregateCall, columnsOf, digest, type Expr, literal } from '../expressions/expr.ts';
import { Operands, select } from '../logical/build.ts';
import { idsOf, newField, nullable, ref, validatedType } from '../logical/fields.ts';
import type { Aggregation, Field, Relation } from '../logical/relation.ts';
import type { Call, Expression, Literal, Select } from '../syntax/ast.ts';
import {
  bindAggregateArguments,
  bindCondition,
  bindExpression,
  contains,
  GROUP_WINDOW_FUNCTION,
  isAggregateCall,
  type Site,
} from './expression.ts';
import type { From } from './from.ts';
import { type BoundGroupWindow, bindGroupWindow, isGroupWindow } from './group-window.ts';
import { groupingSets } from './grouping-sets.ts';
import type { Environment } from './scope.ts';
import { Subqueries } from './subqueries.ts';

/** The GROUP BY of one SELECT, which gathers its aggregates while the clauses above it are bound. */
export class Grouping {
  readonly #site: Site;
  readonly #place: Place;
  readonly #subqueries: Subqueries;
  readonly #operands = new Operands();
  /** A key is nullable where some grouping set leaves it out. */
  readonly #keys = new Map<string, Field>();
  readonly #aggregations = new Map<string, Aggregation>();
  readonly #sets: readonly (readonly Field[])[];

  readonly #constant: Literal | undefined;

  #window: BoundGroupWindow | undefined;

  constructor({ groupBy = [], place }: Select, { scope, relation }: From, environment: Environment) {
    this.#place = place;
    this.#subqueries = new Subqueries(environment);
    this.#site = { scope, clause: 'GROUP BY' };
    const written = groupingSets(groupBy, place);
    this.#constant = written.flat().find((node) => node.kind === 'literal');
    const digests = new Map<Field, string>();
    this.#sets = written.map((set) =>
      set.flatMap((node) => {
        if (node.kind === 'call' && isGroupWindow(node)) return this.#addWindow(node, written.length, relation);
        const expr = bindExpression(node, this.#site);
        const field = this.#operands.fieldFor(expr, node.kind === 'column' ? node.path.at(-1) : undefined);
        digests.set(field, digest(expr));
        return [field];
      }),
    );
    for (const [field, key] of digests)
      this.#keys.set(key, this.#sets.every((set) => set.includes(field)) ? field : nullable(field));
  }

  /** Replaces a key or an aggregate by its field, and refuses any other column. */
  intercept(node: Expression): Expr | undefined {
    if (isAggregateCall(node)) return this.#aggregate(node);
    if (node.kind === 'call' && (node.name === 'GROUPING' || node.name === 'GROUPING_ID'))
      return this.#groupingBits(node);
    if (node.kind === 'call' && GROUP_WINDOW_FUNCTION.test(node.name)) return this.#window?.property(node);
    if (node.kind === 'column') return this.grouped(bindExpression(node, this.#site), node.path.join('.'), node.place);
    if (this.#operands.computed.length === 0 || !['call', 'cast'].includes(node.kind)) return undefined;
    if (contains(node, needsGroups) || (node.kind === 'call' && node.name === 'ROW')) return undefined;
    const key = this.#keys.get(digest(bindExpression(node, this.#site)));
    return key && ref(key);
  }

  /** What a column of the input is above the GROUP BY. */
  grouped(expr: Expr, name: string, place: Place): Expr {
    const key = this.#keys.get(digest(expr));
    if (key) return ref(key);
    const own = idsOf(this.#site.scope.sources.flatMap(({ fields }) => fields));
    if (!columnsOf(expr).some((id) => own.has(id))) return expr;
    if (this.#constant) throw constantKey(this.#constant, name);
    throw new InvalidSubmission(
      'column-not-grouped',
      `${name} is not one of the grouped columns. Add it to GROUP BY, or put it inside an aggregate.`,
      place,
    );
  }

  apply(relation: Relation, ttl: number | undefined): Relation {
    const joined = this.#subqueries.joinTo(relation);
    const { items } = this.#operands;
    return {
      kind: 'aggregate',
      input: items.length > 0 ? select(joined, items) : joined,
      keys: [...this.#keys.values()],
      sets: this.#sets.length > 1 ? this.#sets.map(idsOf) : undefined,
      aggregations: [...this.#aggregations.values()],
      groupWindow: this.#window,
      ttl,
      place: this.#place,
    };
  }

  #addWindow(node: Call, setCount: number, input: Relation): [] {
    if (setCount > 1) throw unsupported('a group window with grouping sets', node.place);
    if (this.#window)
      throw new InvalidSubmission('window-arguments', 'GROUP BY takes one window. Remove the other.', node.place);
    this.#window = bindGroupWindow(node, this.#site, this.#operands, input);
    return [];
  }

  #aggregate(node: Call): Expr {
    const { name, place } = node;
    if (name === 'LAG' || name === 'LEAD') {
      throw new InvalidSubmission('over-missing', `${name} needs OVER (PARTITION BY … ORDER BY …) behind it.`, place);
    }
    const site = this.#subqueries.at({ ...this.#site, clause: 'another aggregate' });
    const filter = node.filter && call('IS TRUE', [bindCondition(node.filter, site)]);
    const distinct = node.distinct ?? false;
    const mayBeEmpty = filter !== undefined || (!this.#window && this.#keys.size === 0);
    const asInput = (expr: Expr): Expr => ref(this.#operands.fieldFor(expr));
    const aggregate = (calledName: string, args: readonly Expr[]): Expr => {
      const countsRows = calledName === 'COUNT' && !distinct && args.length === 1 && !at(args, 0).type.nullable;
      const typed = typeAggregate(calledName, countsRows ? [] : args, { distinct, mayBeEmpty }, place);
      const inputs = (): Expr[] => typed.args.map((arg) => (arg.kind === 'literal' ? arg : asInput(arg)));
      return (
        expandAggregate(typed.name, typed.args, aggregate) ??
        this.#intern({ ...typed, args: inputs(), distinct, ...(filter && { filter: asInput(filter) }) })
      );
    };
    return aggregate(name, bindAggregateArguments(node, site));
  }

  #intern(aggregate: AggregateCall): Expr {
    const asCall: Expr = { kind: 'call', ...aggregate };
    const key = `${digest(asCall)} ${aggregate.distinct} ${aggregate.filter && digest(aggregate.filter)}`;
    const known = this.#aggregations.get(key) ?? {
      field: newField(aggregate.name, validatedType(asCall)),
      call: aggregate,
    };
    this.#aggregations.set(key, known);
    return ref(known.field);
  }

  /** One bit for each argument, set where the row's grouping set leaves that key out. */
  #groupingBits(node: Call): Expr {
    const keys = node.args.map((arg) => {
      const key = this.#keys.get(digest(bindExpression(arg, this.#site)));
      if (key) return key;
      throw new InvalidSubmission('column-not-grouped', `${node.name} takes only keys of GROUP BY.`, arg.place);
    });
    if (this.#sets.length === 1) return literal(0n, BIGINT);
    return this.#intern({ name: 'GROUPING', args: keys.map(ref), distinct: false, type: notNull(BIGINT) });
  }
}

/** The key that was meant to be the column `name`. */
function constantKey({ type, text, place }: Literal, name: string): InvalidSubmission {
  const message =
    type === 'string'
      ? `In single quotes, '${text}' is a constant text, so this groups by no column, and ${name} is not grouped. Write a column's name bare, or in backticks.`
      : `To Flink, the ${text} in GROUP BY is a constant, and not a position in the SELECT list. So ${name} is not grouped. Write out the column or the expression.`;
  return new InvalidSubmission('column-not-grouped', message, place);
}

/** Whether a node can only be evaluated above the GROUP BY, and so is no key. */
function needsGroups(node: Expression): boolean {
  if (node.kind !== 'call') return node.kind === 'subquery';
  const { name, over } = node;
  return over !== undefined || isAggregate(name) || name.startsWith('GROUPING') || GROUP_WINDOW_FUNCTION.test(name);
}
