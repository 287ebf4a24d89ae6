import { at } from '../../../model/arrays.ts';
import { unsupported } from '../../../model/errors.ts';
import { arrayOf, BIGINT, type DataType, DOUBLE, dataType, isFloating, multisetOf } from '../../../model/types.ts';
import { compareValues, type Row, type Value } from '../../../model/values.ts';
import { cast } from '../cast.ts';
import { MAX_DIGITS } from '../common-type.ts';
import { compile } from '../compile.ts';
import type { AggregateCall, Clock, Expr } from '../expr.ts';
import { checkTextLength, limited } from '../failures.ts';
import { converter } from '../values/convert.ts';
import { divideDecimals, narrower, wrapper } from '../values/numbers.ts';
import type { Accumulator, Reader } from './accumulator.ts';
import { RetractableExtreme } from './extreme.ts';
import { JsonMembers, Multiset } from './mappings.ts';
import { isShare, Percentile, percentileType } from './percentile.ts';
import { Fold, Lag, SingleValue } from './picks.ts';
import { Gathered, List, RetractableFirst, RetractableLast, RetractableList } from './sequence.ts';
import { addition, Count, Sum, type Summation } from './sums.ts';

export interface AggregateFunction {
  /** A signature, as for a scalar function. */
  readonly takes: string;
  /** The result's type, from that of the first argument. */
  returns(argument: DataType, args: readonly Expr[]): DataType;
  /** What a signature cannot say: `takes` in words, and the test of it. */
  readonly only?: { readonly takes: string; test(args: readonly Expr[]): boolean };
  /** The position of an argument that it is given as JSON text, so that a JSON_OBJECT there is still seen to be one. */
  readonly asJson?: number;
  /** When the result can be NULL. By default: if the argument can, or if there may be no rows. */
  readonly nullable?: boolean;
  /** Absent where the planner rewrites it into other aggregates. */
  factory?(call: AggregateCall, retracts: boolean): () => Accumulator;
}

/** An aggregate's arguments never read the clock: the planner computes them beforehand. */
const NO_CLOCK: Clock = { processingTime: 0, watermark: 0 };

export function readerOf(expr: Expr): Reader {
  if (expr.kind === 'column') {
    const { index } = expr;
    return (row) => row[index] ?? null;
  }
  const evaluate = compile(expr);
  return (row) => evaluate(row, NO_CLOCK);
}

const same = (type: DataType): DataType => type;

function sumType(type: DataType): DataType {
  return type.kind === 'DECIMAL' ? dataType('DECIMAL', MAX_DIGITS, type.scale) : type;
}

export function averageType(type: DataType): DataType {
  return type.kind === 'DECIMAL' ? dataType('DECIMAL', MAX_DIGITS, Math.max(6, type.scale)) : type;
}

function summing(call: AggregateCall, type: DataType, finish: Summation['finish']): () => Accumulator {
  const summation = { read: readerOf(at(call.args, 0)), plus: addition(type), finish };
  return () => new Sum(summation);
}

/** Integers are summed as BIGINT, and their average is cut to a whole number. */
function average(call: AggregateCall): () => Accumulator {
  const [from, { type }] = [at(call.args, 0).type, call];
  const [narrow, wrap] = [narrower(type.kind), wrapper(type.kind)];
  return summing(call, isFloating(type) ? DOUBLE : type.kind === 'DECIMAL' ? sumType(from) : BIGINT, (sum, count) => {
    if (sum === null || count === 0) return null;
    if (isFloating(type)) return narrow(Number(sum) / count);
    if (type.kind !== 'DECIMAL') return wrap(BigInt(sum) / BigInt(count));
    return divideDecimals({ unscaled: BigInt(sum), scale: from.scale }, { unscaled: BigInt(count), scale: 0 }, type);
  });
}

/** An aggregate that picks one of its values, and must remember them all where they can be retracted. */
function picking(
  combine: (held: Value, value: Value) => Value,
  retractable: (read: Reader) => Accumulator,
): AggregateFunction {
  return {
    takes: 'value',
    returns: same,
    factory({ args }, retracts) {
      const read = readerOf(at(args, 0));
      return retracts ? () => retractable(read) : () => new Fold(read, combine);
    },
  };
}

function extreme(sign: number): AggregateFunction {
  const better = (held: Value, value: Value): Value => (compareValues(value, held) * sign > 0 ? value : held);
  return { ...picking(better, (read) => new RetractableExtreme(read, sign)), takes: 'value that is not nested' };
}

function constant({ name, args }: AggregateCall, index: number): Value | undefined {
  const arg = args[index];
  if (arg && arg.kind !== 'literal') throw unsupported(`${name} with a second argument that is not a literal`);
  return arg?.value;
}

const lag: AggregateFunction = {
  takes: 'value, integer?, value?',
  returns: same,
  nullable: true,
  factory(call) {
    const [read, fallback] = [readerOf(at(call.args, 0)), call.args[2]];
    const offset = Number(constant(call, 1) ?? 1);
    const readFallback = fallback ? readerOf(fallback) : () => null;
    return () => new Lag(read, offset, readFallback);
  },
};

const percentile: AggregateFunction = {
  takes: 'number, value, bigint?',
  only: {
    takes: 'number, a constant from 0 to 1 or an array of them, bigint?',
    test: (args) => isShare(at(args, 1)),
  },
  returns: (_, args) => percentileType(at(args, 1).type),
  nullable: true,
  factory({ args, type }) {
    const readers = {
      value: readerOf(cast(at(args, 0), DOUBLE)),
      share: readerOf(cast(at(args, 1), type)),
      frequency: args[2] ? readerOf(args[2]) : () => 1,
    };
    return () => new Percentile(readers);
  },
};

const JSON_TEXT = dataType('VARCHAR', 2000);

function jsonArray(items: Row): string {
  const text = `[${items.map(String).join()}]`;
  checkTextLength(text.length, 'JSON_ARRAYAGG');
  return text;
}

const spread: AggregateFunction = { takes: 'number', returns: averageType };
const sampleSpread: AggregateFunction = { ...spread, nullable: true };

export const AGGREGATES: ReadonlyMap<string, AggregateFunction> = new Map(
  Object.entries<AggregateFunction>({
    COUNT: {
      takes: 'value?',
      returns: () => BIGINT,
      nullable: false,
      factory({ args }) {
        const read = args[0] && readerOf(args[0]);
        const counts = read ? (row: Row) => read(row) !== null : () => true;
        return () => new Count(counts);
      },
    },
    SUM: {
      takes: 'number',
      returns: sumType,
      factory: (call) => summing(call, call.type, (sum, count) => (count === 0 ? null : sum)),
    },
    SUM0: {
      takes: 'number',
      returns: sumType,
      nullable: false,
      factory(call) {
        const zero = converter(BIGINT, call.type)(0n);
        return summing(call, call.type, (sum) => sum ?? zero);
      },
    },
    AVG: { takes: 'number', returns: averageType, factory: average },
    MIN: extreme(-1),
    MAX: extreme(1),
    FIRST_VALUE: picking(
      (held) => held,
      (read) => new RetractableFirst(read),
    ),
    LAST_VALUE: picking(
      (_, value) => value,
      (read) => new RetractableLast(read),
    ),
    LISTAGG: {
      takes: 'text, text?',
      returns: same,
      factory(call, retracts) {
        const [read, separator] = [readerOf(at(call.args, 0)), String(constant(call, 1) ?? ',')];
        return retracts ? () => new RetractableList(read, separator) : () => new List(read, separator);
      },
    },
    ARRAY_AGG: {
      takes: 'value, keyword?',
      returns: arrayOf,
      nullable: true,
      factory(call) {
        const [read, keepsNulls] = [readerOf(at(call.args, 0)), constant(call, 1) !== 'IGNORE NULLS'];
        return () => new Gathered(read, keepsNulls, (items) => (items.length > 0 ? limited(items, 'ARRAY_AGG') : null));
      },
    },
    COLLECT: {
      takes: 'value',
      returns: multisetOf,
      nullable: false,
      factory({ args }) {
        const [read, { type }] = [readerOf(at(args, 0)), at(args, 0)];
        return () => new Multiset(read, type);
      },
    },
    JSON_ARRAYAGG: {
      takes: 'value, keyword',
      asJson: 0,
      returns: () => JSON_TEXT,
      nullable: false,
      factory(call) {
        const [read, keepsNulls] = [readerOf(at(call.args, 0)), constant(call, 1) === 'NULL'];
        return () => new Gathered(read, keepsNulls, jsonArray);
      },
    },
    JSON_OBJECTAGG: {
      takes: 'text, value, keyword',
      asJson: 1,
      returns: () => JSON_TEXT,
      nullable: false,
      factory(call) {
        const [readKey, readValue] = [readerOf(at(call.args, 0)), readerOf(at(call.args, 1))];
        const keepsNulls = constant(call, 2) === 'NULL';
        return () => new JsonMembers(readKey, readValue, keepsNulls);
      },
    },
    STDDEV: sampleSpread,
    STDDEV_SAMP: sampleSpread,
    STDDEV_POP: spread,
    VARIANCE: sampleSpread,
    VAR_SAMP: sampleSpread,
    VAR_POP: spread,
    PERCENTILE: percentile,
    LAG: lag,
    SINGLE_VALUE: {
      takes: 'value',
      returns: same,
      nullable: true,
      factory({ args }) {
        const read = readerOf(at(args, 0));
        return () => new SingleValue(read);
      },
    },
  }),
);

/** The aggregates that a query may name. SUM0, a SUM that is 0 for no rows, is the planner's own. */
export const AGGREGATE_NAMES: readonly string[] = [...AGGREGATES.keys(), 'LEAD'].filter((name) => name !== 'SUM0');
