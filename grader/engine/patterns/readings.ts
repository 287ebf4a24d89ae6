import { at } from '../../model/arrays.ts';
import type { Row, Value } from '../../model/values.ts';
import { type Clock, columnsOf, type Expr } from '../../sql/expressions/expr.ts';
import type { Reading } from '../../sql/logical/relations/match.ts';
import type { MatchNode } from '../../sql/plan/nodes/match.ts';
import type { Runtime } from '../runtime/operator.ts';
import { nulls } from '../runtime/rows.ts';
import type { Taken } from './attempts.ts';

/** Gives the value of an expression of DEFINE or MEASURES, over the rows up to `last`, at the time of the match. */
export type MatchEvaluator = (last: Taken, time: number) => Value;

export function matchEvaluator(
  expr: Expr,
  node: MatchNode,
  { compiler, meter }: Pick<Runtime, 'compiler' | 'meter'>,
  clock: Clock,
): MatchEvaluator {
  const noRow = nulls(node.input.columns.length);

  const readerOf = (reading: Reading): MatchEvaluator => {
    if (reading.kind === 'time') return (_, time) => time;
    const variable = node.pattern.findIndex(({ name }) => name === reading.variable);
    /** The latest row of the variable, up to this one. */
    const latest = (from: Taken | undefined): Taken | undefined => {
      for (let taken = from; taken; taken = taken.previous) {
        meter.step();
        if (reading.variable === undefined || taken.variable === variable) return taken;
      }
      return undefined;
    };
    /** The latest first. */
    const rowsOf = (last: Taken): Row[] => {
      const rows: Row[] = [];
      for (let taken = latest(last); taken; taken = latest(taken.previous)) rows.push(taken.row);
      return rows;
    };
    if (reading.kind === 'aggregate') {
      const create = compiler.accumulator(reading.call, false);
      return (last) => {
        const accumulator = create();
        for (const row of rowsOf(last).reverse()) accumulator.add(row);
        return accumulator.value();
      };
    }
    const { kind, offset } = reading;
    const evaluate = compiler.evaluator(reading.value);
    if (kind !== 'last') return (last) => evaluate(rowsOf(last).at(-1 - offset) ?? noRow, clock);
    return (last) => {
      let taken = latest(last);
      for (let skipped = 0; taken && skipped < offset; skipped++) taken = latest(taken.previous);
      return evaluate(taken?.row ?? noRow, clock);
    };
  };

  const readers = [...new Set(columnsOf(expr))].map((slot) => ({ slot, read: readerOf(at(node.readings, slot)) }));
  const evaluate = compiler.evaluator(expr);
  const values = new Array<Value>(node.readings.length).fill(null);
  return (last, time) => {
    for (const { slot, read } of readers) values[slot] = read(last, time);
    return evaluate(values, clock);
  };
}
