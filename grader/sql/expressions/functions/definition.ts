import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import { BOOLEAN, type DataType, INT, materialized, STRING, withNullable } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { type CallExpr, type Evaluator, type Expr, literal } from '../expr.ts';
import { UTC, type Zone, zoneNamed } from '../values/time-zones.ts';
import { matchSignature } from './signature.ts';

/** The call that is being typed. */
export interface CallSite {
  readonly name: string;
  readonly place: Place | undefined;
  /** Types another call, for a function that is spelled out in terms of others. */
  call(name: string, ...args: Expr[]): Expr;
}

/** A scalar function or operator. */
export interface SqlFunction {
  /** What it accepts, as messages and the docs show it. */
  readonly takes: string;
  /** Undefined where the arguments don't fit. */
  bind(args: readonly Expr[], site: CallSite): Expr | undefined;
  /** Absent where `bind` always gives a call of another function. */
  compile?(call: CallExpr, args: readonly Evaluator[]): Evaluator;
  /** Its value depends on the clock or the watermark. */
  readonly readsClock?: true;
  /** It gives another value each time, so the planner must not copy a call of it. */
  readonly isRandom?: true;
}

export type Evaluated = SqlFunction & Required<Pick<SqlFunction, 'compile'>>;

export type Family = Readonly<Record<string, SqlFunction>>;

/** Computes from values that are not NULL. It declares its parameters as the signature holds them. */
export type Operation = (...values: never[]) => Value;

/** A call that is nullable if an argument is, unless told. */
export function callOf(name: string, args: readonly Expr[], type: DataType, nullable?: boolean): CallExpr {
  const mayBeNull = nullable ?? args.some((arg) => arg.type.nullable);
  return { kind: 'call', name, args, type: withNullable(materialized(type), mayBeNull) };
}

export function typeAt(args: readonly Expr[], index: number): DataType {
  return at(args, index).type;
}

export function zoneOf({ zone }: CallExpr): Zone {
  return zone === undefined ? UTC : zoneNamed(zone);
}

/** The zone in which a call reads values of a type: only a TIMESTAMP_LTZ has one. */
export function zoneFor(call: CallExpr, { kind }: DataType): Zone {
  return kind === 'TIMESTAMP_LTZ' ? zoneOf(call) : UTC;
}

/** The result's type, for a function that keeps that of its first argument. */
export function ownType(args: readonly Expr[]): DataType {
  return typeAt(args, 0);
}

/** Gives NULL for any NULL argument, and otherwise applies the operation. */
export function nullOnNull(operation: Operation, args: readonly Evaluator[]): Evaluator {
  const apply = operation as (...values: Value[]) => Value;
  const [first, second] = args;
  if (first && args.length === 1) {
    return (row, clock) => {
      const a = first(row, clock);
      return a === null ? null : apply(a);
    };
  }
  if (first && second && args.length === 2) {
    return (row, clock) => {
      const a = first(row, clock);
      const b = second(row, clock);
      return a === null || b === null ? null : apply(a, b);
    };
  }
  return (row, clock) => {
    const values = args.map((arg) => arg(row, clock));
    return values.includes(null) ? null : apply(...values);
  };
}

type Returns = DataType | ((args: readonly Expr[]) => DataType);

/** The usual function: its arguments follow a signature (see signature.ts), and any NULL among them gives NULL. */
export function scalar(takes: string, returns: Returns, operation: Operation): SqlFunction {
  return prepared(takes, returns, () => operation);
}

/** Like `scalar`, where the operation depends on the call's types or literals, or keeps a cache. */
export function prepared(takes: string, returns: Returns, prepare: (call: CallExpr) => Operation): Evaluated {
  return {
    takes,
    bind(written, { name }) {
      const args = matchSignature(takes, written);
      return args && callOf(name, args, typeof returns === 'function' ? returns(args) : returns);
    },
    compile: (call, args) => nullOnNull(prepare(call), args),
  };
}

/** The same function, with a result that is nullable whatever its arguments are. */
export function nullable(definition: SqlFunction): SqlFunction {
  return {
    ...definition,
    bind(args, site) {
      const bound = definition.bind(args, site);
      return bound && { ...bound, type: withNullable(bound.type, true) };
    },
  };
}

/** The same function, which also takes a bare NULL for a text, a number or a truth value. */
export function typingNull(definition: SqlFunction): SqlFunction {
  return {
    ...definition,
    bind(args, site) {
      const typed = (type: DataType): Expr[] =>
        args.map((arg) => (arg.type.kind === 'NULL' ? literal(null, type) : arg));
      return [STRING, INT, BOOLEAN].reduce<Expr | undefined>(
        (bound, type) => bound ?? definition.bind(typed(type), site),
        undefined,
      );
    },
  };
}

/** Like `nullOnNull`, where the operation is also given the NULLs. */
export function withNulls(operation: Operation, args: readonly Evaluator[]): Evaluator {
  const apply = operation as (...values: Value[]) => Value;
  return (row, clock) => apply(...args.map((arg) => arg(row, clock)));
}

/** A function that stands for an expression over its arguments. */
export function spelledOut(takes: string, spell: (site: CallSite, ...args: Expr[]) => Expr | undefined): SqlFunction {
  return {
    takes,
    bind(written, site) {
      const args = matchSignature(takes, written);
      return args && spell(site, ...args);
    },
  };
}

/** Remembers the last result, for a pattern that is nearly always the same in every row. */
export function lastResult<T>(compute: (key: string) => T): (key: string) => T {
  let last: { key: string; result: T } | undefined;
  return (key) => {
    if (last?.key !== key) last = { key, result: compute(key) };
    return last.result;
  };
}
