import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { toJson } from '../../../model/format.ts';
import { typeName } from '../../../model/types.ts';
import { accumulatorFactory, typeAggregate } from '../aggregates/index.ts';
import { compile } from '../compile.ts';
import { inTimeZone } from '../local-time.ts';
import { simplify, withoutSearch } from '../simplify.ts';
import { bind, bindNode, parse, ROWS } from './bind.ts';

export const CLOCK = { processingTime: Date.UTC(2024, 2, 1, 9, 30, 15, 120), watermark: Number.NEGATIVE_INFINITY };

/** In the form of a recorded answer: the type and then the values, or the way in which it fails. */
function outcomeOf(compute) {
  try {
    const { type, values } = compute();
    return JSON.parse(JSON.stringify([typeName(type), ...values.map((value) => toJson(value, type))]));
  } catch (error) {
    if (error instanceof Unsupported) return ['unsupported'];
    if (!(error instanceof InvalidSubmission)) throw error;
    return ['invalid'];
  }
}

/** One value for each row of the table. */
export function scalarOutcome(sql, zone?) {
  return outcomeOf(() => {
    const expr = withoutSearch(simplify(zone ? inTimeZone(bind(sql), zone) : bind(sql)));
    const evaluate = compile(expr);
    return { type: expr.type, values: ROWS.map((row) => evaluate(row, CLOCK)) };
  });
}

export function aggregateOf(sql, retracts) {
  const node = parse(sql);
  const distinct = node.distinct ?? false;
  const typed = typeAggregate(node.name, node.args.map(bindNode), { distinct, mayBeEmpty: true });
  const filter = node.filter && bindNode(node.filter);
  return { type: typed.type, create: accumulatorFactory({ ...typed, distinct, filter }, { retracts }) };
}

/** The value after each step: n adds row n of the table, counting from 1, and -n retracts it. */
export function aggregateOutcome(sql, steps) {
  return outcomeOf(() => {
    const { type, create } = aggregateOf(
      sql,
      steps.some((step) => step < 0),
    );
    const accumulator = create();
    const values = steps.map((step) => {
      accumulator[step > 0 ? 'add' : 'retract'](ROWS[Math.abs(step) - 1]);
      return accumulator.value();
    });
    return { type, values };
  });
}
