import { at } from '../../model/arrays.ts';
import { InvalidSubmission, LimitExceeded, type Place } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import { simplify } from '../expressions/simplify.ts';
import { MAX_REPETITIONS } from '../limits.ts';
import { extend } from '../logical/build.ts';
import { define } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import type { PatternVariable, Skip } from '../logical/relations/match.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Expression, MatchRecognize, PatternPart } from '../syntax/ast.ts';
import { bindCondition, bindExpression } from './expression.ts';
import { Readings } from './match-readings.ts';
import { orderingOf } from './over.ts';
import type { Scope } from './scope.ts';

/** MATCH_RECOGNIZE, over the table that `scope` names. */
export function bindMatch(node: MatchRecognize, input: Relation, scope: Scope): Relation {
  const { place, definitions } = node;
  const refuse = (message: string, at: Place = place): InvalidSubmission =>
    new InvalidSubmission('pattern', message, at);
  if (node.allRows) throw refuse('Flink has only ONE ROW PER MATCH. Remove ALL ROWS PER MATCH.');
  if (node.measures.length === 0)
    throw refuse('MATCH_RECOGNIZE needs MEASURES, such as MEASURES A.price AS first_price.');
  if (node.orderBy.length === 0)
    throw new InvalidSubmission('pattern-order', 'MATCH_RECOGNIZE needs an ORDER BY on the watermarked column.', place);
  const fieldFor = (expression: Expression): Field => {
    const expr = bindExpression(expression, { scope, clause: 'MATCH_RECOGNIZE' });
    const field = fieldsOf(input).find(({ id }) => expr.kind === 'column' && id === expr.index);
    if (field) return field;
    throw refuse(
      'MATCH_RECOGNIZE partitions and orders by bare columns. Compute this in a subquery first.',
      expression.place,
    );
  };
  const partition = node.partitionBy.map(fieldFor);
  const order = node.orderBy.map((item) => orderingOf(fieldFor(item.expression), item));

  const variables = node.pattern.map(bindVariable);
  checkPattern(variables, place);
  const defined = definitions.map(({ name }) => name.text);
  const twice = definitions.find(({ name }, i) => defined.indexOf(name.text) < i)?.name;
  if (twice) throw refuse(`${twice.text} is defined twice. Join its conditions with AND.`, twice.place);
  const names = variables.map(({ name }) => name);
  // Flink knows these names too, but no row is ever theirs.
  const idle = [
    ...defined,
    ...node.subsets.map(({ text }) => text),
    ...scope.sources.flatMap(({ name }) => name ?? []),
  ];
  const readings = new Readings(scope, [...new Set([...names, ...idle])]);
  const conditions = new Map(
    definitions.map(({ name, expression }) => [name.text, bindCondition(expression, readings.site('DEFINE'))]),
  );
  const measures = node.measures.map(({ name, expression }) =>
    define(name.text, bindExpression(expression, readings.site('MEASURES'))),
  );

  const columns = [...partition, ...measures.map(({ field }) => field)].map(({ name }) => name);
  const repeated = columns.find((name, i) => columns.indexOf(name) < i);
  if (repeated) {
    const message = `A match's row holds its partition and its measures, and two of those are called ${repeated}. Rename or remove one.`;
    throw new InvalidSubmission('duplicate-column', message, place);
  }
  return {
    kind: 'match',
    input: extend(input, readings.operands.computed),
    partition,
    order,
    pattern: variables.map((variable) => ({ ...variable, condition: conditions.get(variable.name) })),
    readings: readings.all,
    measures,
    skip: bindSkip(node, names),
    within: node.within ? Math.max(0, bindWithin(node.within, scope)) : 0,
    place,
  };
}

function bindVariable(part: PatternPart): PatternVariable {
  const refuse = (message: string): InvalidSubmission => new InvalidSubmission('pattern', message, part.place);
  if (part.kind === 'refused')
    throw refuse(`Flink's patterns are a plain sequence of variables, without ${part.what}. Say the rest in DEFINE.`);
  const { name, quantifier = { min: 1, max: 1, reluctant: false } } = part;
  const { min, max = Number.POSITIVE_INFINITY, reluctant } = quantifier;
  if (min === undefined) throw refuse(`Flink needs the lower bound of a quantifier. Write ${name.text}{0,…}.`);
  if (max < Math.max(min, 1)) throw refuse(`${name.text} must be able to take a row. Raise its upper bound.`);
  if (Math.max(min, Number.isFinite(max) ? max : 0) > MAX_REPETITIONS)
    throw new LimitExceeded(
      'query-too-large',
      `A quantifier may count up to ${MAX_REPETITIONS}, which is the limit.`,
      part.place,
    );
  const isOptional = min === 0 && max === 1;
  if (isOptional && reluctant) throw refuse(`Flink has no reluctant optional variable. Write ${name.text}? instead.`);
  return { name: name.text, min, max, greedy: !reluctant && !isOptional && min !== max, condition: undefined };
}

function checkPattern(variables: readonly PatternVariable[], place: Place): void {
  const refuse = (message: string): InvalidSubmission => new InvalidSubmission('pattern', message, place);
  const names = variables.map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated)
    throw refuse(`${repeated} stands twice in PATTERN. Give the second another name, with the same definition.`);
  if (variables.every(({ min }) => min === 0))
    throw refuse('This pattern can match no row at all. Make one of its variables required.');
  const optional = variables.find(
    ({ min, max }, i) => variables[i - 1]?.greedy && min === 0 && (max === 1 || !Number.isFinite(max)),
  );
  if (optional)
    throw refuse(
      `Flink takes no ? or * behind a greedy quantifier. Make the one before ${optional.name} reluctant, or give ${optional.name} a range such as {0,9}.`,
    );
  const last = at(variables, variables.length - 1);
  if (!last.greedy) return;
  throw new InvalidSubmission(
    'pattern-ends-greedy',
    `A stream never says that no more rows of ${last.name} will come, so a pattern cannot end in a greedy quantifier. ` +
      `Add a variable for the first row that is no ${last.name}, or make the quantifier reluctant with a ? behind it.`,
    place,
  );
}

function bindSkip({ skip = { to: 'next-row' } }: MatchRecognize, names: readonly string[]): Skip {
  if (!('variable' in skip)) return skip;
  const { text, place } = skip.variable;
  if (names.includes(text)) return { to: skip.to, variable: text };
  throw new InvalidSubmission('pattern', `PATTERN has no variable ${text} to skip to. ${suggest(text, names)}`, place);
}

function bindWithin(within: Expression, scope: Scope): number {
  const interval = simplify(bindExpression(within, { scope, clause: 'WITHIN' }));
  if (interval.kind === 'literal' && interval.type.kind === 'INTERVAL_DAY_TIME') return Number(interval.value);
  const message = "WITHIN needs a fixed interval in seconds, minutes, hours or days, such as INTERVAL '1' HOUR.";
  throw new InvalidSubmission('pattern', message, within.place);
}
