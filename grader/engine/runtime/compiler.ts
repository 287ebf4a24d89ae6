import type { Row, Value } from '../../model/values.ts';
import type { Accumulator } from '../../sql/expressions/aggregates/accumulator.ts';
import { accumulatorFactory } from '../../sql/expressions/aggregates/index.ts';
import { compile } from '../../sql/expressions/compile.ts';
import type { AggregateCall, Clock, Evaluator, Expr } from '../../sql/expressions/expr.ts';
import { Aggregates } from './aggregates.ts';

export type Predicate = (row: Row, clock: Clock) => boolean;

export type Projection = (row: Row, clock: Clock) => Row;

/** Compiles each expression of a plan once, for all its replays. */
export class Compiler {
  readonly #evaluators = new Map<Expr, Evaluator>();
  readonly #plain = new WeakMap<AggregateCall, () => Accumulator>();
  readonly #retracting = new WeakMap<AggregateCall, () => Accumulator>();

  evaluator(expr: Expr): Evaluator {
    let evaluator = this.#evaluators.get(expr);
    if (!evaluator) {
      evaluator = compile(expr);
      this.#evaluators.set(expr, evaluator);
    }
    return evaluator;
  }

  /** An absent condition holds for every row. */
  predicate(condition: Expr | undefined): Predicate {
    if (!condition) return () => true;
    const evaluate = this.evaluator(condition);
    return (row, clock) => evaluate(row, clock) === true;
  }

  projection(exprs: readonly Expr[]): Projection {
    const evaluators = exprs.map((expr) => this.evaluator(expr));
    const copies = exprs.every((expr, position) => expr.kind === 'column' && expr.index === position);
    return (row, clock) => {
      // No operator changes a row, so it can stand for its copy.
      if (copies && row.length === exprs.length) return row;
      const result = new Array<Value>(evaluators.length);
      let next = 0;
      for (const evaluate of evaluators) result[next++] = evaluate(row, clock);
      return result;
    };
  }

  accumulator(call: AggregateCall, retracts: boolean): () => Accumulator {
    const known = retracts ? this.#retracting : this.#plain;
    const factory = known.get(call) ?? accumulatorFactory(call, { retracts });
    known.set(call, factory);
    return factory;
  }

  aggregates(calls: readonly AggregateCall[], retracts: boolean): () => Aggregates {
    const factories = calls.map((call) => this.accumulator(call, retracts));
    return () => new Aggregates(factories.map((create) => create()));
  }
}
