import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import { type DataType, materialized, notNull, TIMESTAMP, withNullable } from '../../model/types.ts';
import { typeAggregate } from '../expressions/aggregates/index.ts';
import { expandAggregate } from '../expressions/aggregates/spread.ts';
import { call } from '../expressions/calls.ts';
import type { Expr } from '../expressions/expr.ts';
import { Operands } from '../logical/build.ts';
import { newField, ref, validatedType } from '../logical/fields.ts';
import type { Field } from '../logical/relation.ts';
import type { Reading } from '../logical/relations/match.ts';
import type { Call, ColumnReference, Expression } from '../syntax/ast.ts';
import { bindExpression, isAggregateCall, type Site } from './expression.ts';
import { resolveColumn, type Scope } from './scope.ts';

type Clause = 'DEFINE' | 'MEASURES';

const NO_OFFSET =
  'Flink cannot step to the row before or after in a partition. For an earlier row of a variable, write LAST(A.price, 1).';

const LACKED: Readonly<Record<string, string>> = {
  CLASSIFIER: "Flink has no CLASSIFIER(). Test a variable's column for NULL instead.",
  MATCH_NUMBER: 'Flink has no MATCH_NUMBER().',
  RUNNING: 'Flink has no RUNNING. Remove the word.',
  NEXT: NO_OFFSET,
};

/** What the DEFINE and MEASURES of one pattern read of its rows. Each reading becomes a field for them to use. */
export class Readings {
  /** The arguments of its aggregates. */
  readonly operands = new Operands();
  readonly all: (Reading & { readonly field: Field })[] = [];
  readonly #scope: Scope;
  readonly #variables: readonly string[];

  constructor(scope: Scope, variables: readonly string[]) {
    this.#scope = { ...scope, outer: undefined };
    this.#variables = variables;
  }

  site(clause: Clause): Site {
    const site: Site = {
      scope: this.#scope,
      clause,
      intercept: (node) => this.#read(node, site),
      subquery: refuseSubquery,
    };
    return site;
  }

  #read(node: Expression, site: Site): Expr | undefined {
    if (node.kind === 'column' && !node.function) return this.#pick('last', node, 0);
    if (node.kind !== 'call') return undefined;
    const { name, args, place } = node;
    const [operand, offset, extra] = args;
    const lacked = LACKED[name];
    if (lacked) throw refusal(lacked, place);
    if (name === 'FINAL' && operand) {
      if (site.clause === 'DEFINE') throw refusal('FINAL belongs in MEASURES. Remove the word.', place);
      return bindExpression(operand, site);
    }
    if (name === 'MATCH_PROCTIME') return call('PROCTIME', [], place);
    if (name === 'MATCH_ROWTIME') return this.#matchTime(node);
    if (isAggregateCall(node)) return this.#aggregate(node);
    if (name !== 'FIRST' && name !== 'LAST' && name !== 'PREV') return undefined;
    const distance = offset ? (offset.kind === 'literal' && /^\d+$/.test(offset.text) ? Number(offset.text) : -1) : 0;
    if (!operand || extra || distance < 0)
      throw refusal(`${name} takes a value and a whole number of rows, as in ${name}(A.price, 1).`, place);
    if (name !== 'PREV') return this.#pick(name === 'FIRST' ? 'first' : 'last', operand, distance);
    if (!offset || distance > 0 || site.clause === 'MEASURES') throw refusal(NO_OFFSET, place);
    return bindExpression(operand, site);
  }

  #pick(kind: 'first' | 'last', node: Expression, offset: number): Expr {
    const { variable, values } = this.#overOneRow([node], node.place);
    const value = at(values, 0);
    return this.#add({ kind, variable, offset, value }, withNullable(validatedType(value), true));
  }

  #aggregate(node: Call): Expr {
    const { name, args, star, place } = node;
    if (node.distinct || node.filter)
      throw refusal('In a pattern, Flink has no DISTINCT or FILTER in an aggregate.', place);
    const { variable, values } = star ? { variable: undefined, values: [] } : this.#overOneRow(args, place, true);
    const aggregate = (calledName: string, operands: readonly Expr[]): Expr => {
      const typed = typeAggregate(calledName, operands, { distinct: false, mayBeEmpty: true }, place);
      const inputs = (): Expr[] =>
        typed.args.map((arg) => (arg.kind === 'literal' ? arg : ref(this.operands.fieldFor(arg))));
      return (
        expandAggregate(typed.name, typed.args, aggregate) ??
        this.#add(
          { kind: 'aggregate', variable, call: { ...typed, args: inputs(), distinct: false } },
          materialized(typed.type),
        )
      );
    };
    return aggregate(name, values);
  }

  #matchTime({ args, place }: Call): Expr {
    const type = args.length > 0 ? at(this.#overOneRow(args, place).values, 0).type : TIMESTAMP;
    if (args.length > 1 || (args.length === 1 && type.timeAttribute !== 'rowtime'))
      throw refusal('MATCH_ROWTIME takes nothing, or the watermarked column.', place);
    return this.#add({ kind: 'time', variable: undefined }, { ...notNull(type), timeAttribute: 'rowtime' });
  }

  /** Binds expressions over the input's row, and finds the one variable that they speak of. */
  #overOneRow(
    nodes: readonly Expression[],
    place: Place,
    inAggregate: boolean = false,
  ): { variable: string | undefined; values: Expr[] } {
    const named = new Set<string | undefined>();
    const intercept = (node: Expression): Expr | undefined => {
      if (node.kind === 'column' && !node.function) {
        const [variable, path] = this.#split(node);
        named.add(variable);
        return resolveColumn(this.#scope, path, node.place);
      }
      if (node.kind !== 'call' || !(isAggregateCall(node) || /^(FIRST|LAST|PREV|NEXT)$/.test(node.name)))
        return undefined;
      if (inAggregate && !isAggregateCall(node)) throw unsupported(`${node.name} inside an aggregate`, node.place);
      throw refusal(`${node.name} cannot stand inside FIRST, LAST or an aggregate.`, node.place);
    };
    const site: Site = { scope: this.#scope, clause: 'a pattern', intercept, subquery: refuseSubquery };
    const values = nodes.map((node) => bindExpression(node, site));
    if (named.size === 1) return { variable: [...named][0], values };
    throw refusal('FIRST, LAST and an aggregate each read the columns of exactly one pattern variable.', place);
  }

  #split({ path, place }: ColumnReference): [variable: string | undefined, path: readonly string[]] {
    const [first = '', ...rest] = path;
    if (rest.length > 0 && this.#variables.includes(first)) return [first, rest];
    if (rest.length === 0 || this.#scope.visible.some(({ name }) => name === first)) return [undefined, path];
    throw refusal(`PATTERN has no variable ${first}. ${suggest(first, this.#variables)}`, place);
  }

  #add(reading: Reading, type: DataType): Expr {
    const field = newField('$reading', type);
    this.all.push({ ...reading, field });
    return ref(field);
  }
}

function refusal(message: string, place: Place): InvalidSubmission {
  return new InvalidSubmission('pattern', message, place);
}

function refuseSubquery({ place }: Expression): never {
  throw refusal('Flink has no subqueries in a pattern. Join the table first, in a view.', place);
}
