import { at } from '../../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../../model/errors.ts';
import { BIGINT, type DataType, isText, materialized, typeName, withNullable } from '../../../model/types.ts';
import { limitParts } from '../../syntax/type-size.ts';
import { call as typedCall } from '../calls.ts';
import { cast } from '../cast.ts';
import { type AggregateCall, column, type Expr } from '../expr.ts';
import { matchSignature } from '../functions/signature.ts';
import { wrongArguments } from '../wrong-arguments.ts';
import type { Accumulator } from './accumulator.ts';
import { AGGREGATE_NAMES, AGGREGATES, readerOf } from './definitions.ts';
import { Combined, Distinct, Filtered } from './modifiers.ts';
import { expandAggregate } from './spread.ts';

export { expandAggregate } from './spread.ts';

export interface TypedAggregate {
  readonly name: string;
  readonly args: Expr[];
  readonly type: DataType;
}

export function isAggregate(name: string): boolean {
  return AGGREGATE_NAMES.includes(name);
}

/** `mayBeEmpty`: it can be asked for its value over no rows, as without GROUP BY or behind a FILTER. */
export function typeAggregate(
  name: string,
  written: readonly Expr[],
  options: { distinct: boolean; mayBeEmpty: boolean },
  place?: Place,
): TypedAggregate {
  if (name === 'LEAD') {
    const message =
      'Flink has no LEAD on a stream: the next row has not arrived yet. Use LAG, and emit from the later row.';
    throw new InvalidSubmission('lead-on-stream', message, place);
  }
  const definition = AGGREGATES.get(name);
  if (!definition) throw unsupported(`the aggregate ${name}`, place);
  if (written[0]?.type.kind === 'NULL') {
    throw new InvalidSubmission(
      'untyped-null',
      `${name} cannot take a bare NULL, which has no type. Write CAST(NULL AS …).`,
      place,
    );
  }
  // COUNT(a, b) counts the rows where neither is NULL, and Flink runs it if at most one can be.
  const several = name === 'COUNT' && written.length > 1 && !options.distinct;
  const args = matchSignature(definition.takes, several ? written.filter(({ type }) => type.nullable) : written);
  if (!args || definition.only?.test(args) === false) {
    throw wrongArguments(name, (definition.only ?? definition).takes, written, place);
  }
  const [first, second, fallback] = args;
  if (name === 'LISTAGG' && second && second.kind !== 'literal') {
    throw new InvalidSubmission('wrong-arguments', "The separator of LISTAGG must be a literal, such as ', '.", place);
  }
  const argument = materialized(first?.type ?? BIGINT);
  if (name === 'LAG' && fallback) {
    const alike = fallback.type.kind === argument.kind || (isText(fallback.type) && isText(argument));
    if (!alike && fallback.type.kind !== 'NULL') {
      const message = `The default of ${name} needs the type of its value. Write CAST(… AS ${typeName(argument)}).`;
      throw new InvalidSubmission('wrong-arguments', message, place);
    }
    args[2] = cast(fallback, argument);
  }
  if (options.distinct && argument.parts && argument.kind !== 'ARRAY') {
    const message = `Flink has no DISTINCT aggregate of a ${argument.kind}. Aggregate over a SELECT DISTINCT instead.`;
    throw new InvalidSubmission('wrong-arguments', message, place);
  }
  const nullable = definition.nullable ?? (argument.nullable || options.mayBeEmpty);
  const type = withNullable(limitParts(definition.returns(argument, args), place), nullable);
  return {
    name,
    args: args.map((arg, i) => (i === definition.asJson ? typedCall('JSON_STRING', [arg], place) : arg)),
    type,
  };
}

/** `retracts`: its input can take rows back, so MIN and its like must remember every value. */
export function accumulatorFactory(call: AggregateCall, options: { retracts: boolean }): () => Accumulator {
  const plain = AGGREGATES.get(call.name)?.factory?.(call, options.retracts) ?? expandedFactory(call, options);
  const keyOf = call.distinct && readerOf(at(call.args, 0));
  const create = keyOf ? () => new Distinct(plain(), keyOf) : plain;
  const condition = call.filter && readerOf(call.filter);
  return condition ? () => new Filtered(create(), condition) : create;
}

function expandedFactory(call: AggregateCall, options: { retracts: boolean }): () => Accumulator {
  const parts: (() => Accumulator)[] = [];
  const result = expandAggregate(call.name, call.args, (name, args) => {
    const part = typeAggregate(name, args, { distinct: false, mayBeEmpty: true });
    return column(parts.push(accumulatorFactory({ ...part, distinct: false }, options)) - 1, part.type);
  });
  if (!result) throw unsupported(`the aggregate ${call.name}`);
  const finish = readerOf(result);
  return () =>
    new Combined(
      parts.map((create) => create()),
      finish,
    );
}
