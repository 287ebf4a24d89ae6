import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { Term } from '../../../model/plan-summary.ts';
import { formatDuration } from '../../../model/time.ts';
import { isTimestamp } from '../../../model/types.ts';
import type { Expr } from '../../expressions/expr.ts';
import { isCall } from '../../expressions/simplify.ts';
import type { Item } from '../../logical/relation.ts';
import { type Match, printPattern, type Reading } from '../../logical/relations/match.ts';
import { takesOnlyInserts } from '../kinds.ts';
import {
  type Layout,
  type Lowered,
  lowered,
  plainColumn,
  positional,
  positionalCall,
  positionOf,
  sortKeys,
} from '../lowered.ts';
import { base, none, ONE_INPUT, onLine, type SortKey, type Traits, type Unary, untilTime, whyPlain } from '../node.ts';
import { clause, composed, inputTerms, orderTerms, termOf, termsAt } from '../terms.ts';

/** MATCH_RECOGNIZE: see the relation of this name. Conditions and measures read a row that holds the readings. */
export interface MatchNode extends Unary, Pick<Match, 'pattern' | 'skip' | 'within'> {
  readonly kind: 'match';
  readonly keys: readonly number[];
  /** The time attribute comes first. */
  readonly order: readonly SortKey[];
  readonly eventTime: boolean;
  readonly readings: readonly Reading[];
  readonly measures: readonly Expr[];
}

const MATCH: Traits<MatchNode> = {
  name: () => 'Match',
  title: 'MATCH_RECOGNIZE',
  inputs: ONE_INPUT,
  terms: (node) => [
    ...termsAt(node.input, node.keys),
    ...node.measures.map((expr) => termOf(expr, readingTerms(node))),
  ],
  whyPlain: (node) =>
    `Of the MATCH_RECOGNIZE${onLine(node)}, only MATCH_ROWTIME() is a time attribute. Add it to MEASURES, and put the window on that.`,
  windowing: none,
  upsertKeys: () => [],
  kinds: takesOnlyInserts('MATCH_RECOGNIZE'),
  state: ({ within, pattern, eventTime }) => {
    const keeps = 'the rows of each match that has begun';
    if (within > 0) return untilTime(keeps, eventTime);
    return { keeps, bound: pattern.every(({ max }) => Number.isFinite(max)) ? 'keys' : 'nothing' };
  },
  details: ({ input, keys, order, pattern, within, skip }) => [
    clause('PARTITION BY', termsAt(input, keys)),
    clause('ORDER BY', orderTerms(input, order)),
    `PATTERN (${printPattern(pattern)})`,
    within > 0 ? `WITHIN ${formatDuration(within)}` : '',
    skip.to === 'past-last-row'
      ? 'SKIP PAST LAST ROW'
      : `SKIP TO ${'variable' in skip ? `${skip.to.toUpperCase()} ${skip.variable}` : 'NEXT ROW'}`,
  ],
  facts: ({ kind, input, keys, skip, within }) => ({
    operator: kind,
    keys: termsAt(input, keys),
    skip: skip.to,
    within,
  }),
};

function readingTerms(node: MatchNode): Term[] {
  return node.readings.map((reading) => {
    if (reading.kind === 'time') return composed('MATCH_ROWTIME()', []);
    const [name, args] =
      reading.kind === 'aggregate'
        ? [reading.call.name, reading.call.args]
        : [reading.kind.toUpperCase(), [reading.value]];
    const parts = args.map((arg) => termOf(arg, inputTerms(node)));
    const texts = parts.map(({ text, origin }) => (origin && reading.variable ? `${reading.variable}.${text}` : text));
    if ('offset' in reading && reading.offset > 0) texts.push(String(reading.offset));
    return composed(`${name}(${texts.join(', ') || '*'})`, parts);
  });
}

export function lowerMatch(match: Match, input: Lowered): Lowered {
  const { partition, pattern, readings, measures, skip, within, place } = match;
  const order = sortKeys(input, match.order);
  const { column: time, descending } = at(order, 0);
  const { name, type } = at(input.columns, time);
  if (!type.timeAttribute || descending) {
    const problem = type.timeAttribute
      ? 'it runs backwards here'
      : `${name} is none. ${isTimestamp(type) ? whyPlain(input.node, time) : 'Put the watermarked column first'}`;
    const message = `A pattern is matched as the rows come, so its ORDER BY starts with an ascending time attribute, and ${problem.replace(/\.$/, '')}.`;
    throw new InvalidSubmission('pattern-order', message, place);
  }

  const read: Layout = {
    ids: readings.map(({ field }) => field.id),
    columns: readings.map(({ field }) => plainColumn(field)),
  };
  const staysTime = ({ expr }: Item): boolean =>
    expr.kind === 'column' ? at(readings, read.ids.indexOf(expr.index)).kind === 'time' : isCall(expr, 'PROCTIME');
  const keys = partition.map((field) => positionOf(input, field));
  const columns = [
    ...keys.map((key) => plainColumn(at(input.columns, key))),
    ...measures.map((measure) => (staysTime(measure) ? measure.field : plainColumn(measure.field))),
  ];
  const node: MatchNode = {
    kind: 'match',
    ...base(MATCH, columns, place),
    input: input.node,
    keys,
    order,
    eventTime: type.timeAttribute === 'rowtime',
    pattern: pattern.map((variable) => ({
      ...variable,
      condition: variable.condition && positional(variable.condition, read),
    })),
    readings: readings.map((reading) => positionalReading(reading, input)),
    measures: measures.map(({ expr }) => positional(expr, read)),
    skip,
    within,
  };
  return lowered(
    node,
    [...partition, ...measures.map(({ field }) => field)].map(({ id }) => id),
  );
}

function positionalReading(reading: Reading, input: Layout): Reading {
  if (reading.kind === 'time') return reading;
  return reading.kind === 'aggregate'
    ? { ...reading, call: positionalCall(reading.call, input) }
    : { ...reading, value: positional(reading.value, input) };
}
