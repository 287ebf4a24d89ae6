import { at } from '../../model/arrays.ts';
import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import { isTimestamp, typeName } from '../../model/types.ts';
import { newField } from '../logical/fields.ts';
import type { Field, Relation } from '../logical/relation.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Name, TableArgument, TableFunction } from '../syntax/ast.ts';
import { bindExpression } from './expression.ts';
import { type Environment, resolveColumn, scopeOf } from './scope.ts';
import { constantInterval, WINDOW_INTERVALS, windowOf, windowPropertyType } from './windows.ts';

const PROPERTIES = ['start', 'end', 'time'] as const;

/** TUMBLE, HOP, CUMULATE or SESSION in FROM. */
export function bindWindowFunction(node: TableFunction, environment: Environment): Relation {
  const { name, place } = node;
  if (!WINDOW_INTERVALS[name]) throw unsupported(`the table function ${name}`, place);
  const [data, descriptor, ...rest] = positionalArguments(node);
  if (data?.kind !== 'table-argument' || descriptor?.kind !== 'descriptor' || descriptor.columns.length !== 1) {
    throw wrongArguments(node);
  }
  if (data.orderBy.length > 0 || (data.partitionBy.length > 0 && name !== 'SESSION')) {
    const message = 'Only SESSION takes PARTITION BY, and no window takes ORDER BY. Put the keys in GROUP BY instead.';
    throw new InvalidSubmission('window-arguments', message, data.place);
  }

  const input = environment.bindQuery(data.query, environment);
  const fields = fieldsOf(input);
  const scope = scopeOf({ name: undefined, fields });
  const fieldNamed = ({ text, place: where }: Name): Field => {
    resolveColumn(scope, [text], where);
    return at(
      fields.filter((field) => field.name === text),
      0,
    );
  };
  const timeName = at(descriptor.columns, 0);
  const time = fieldNamed(timeName);
  if (!isTimestamp(time.type)) {
    const message = `A window needs a time attribute, but ${time.name} is ${typeName(time.type)}. Name the column that has the watermark.`;
    throw new InvalidSubmission('window-without-time-attribute', message, timeName.place);
  }
  const added = PROPERTIES.map((property) => newField(`window_${property}`, windowPropertyType(property, time.type)));
  const clash = added.find((property) => fields.some((field) => field.name === property.name));
  if (clash) {
    const message = `${name} adds a column ${clash.name}, and its input has one already. Give that one another name first.`;
    throw new InvalidSubmission('ambiguous-column', message, place);
  }

  const intervals = rest.map((argument) => {
    if (argument.kind !== 'interval') throw wrongArguments(node);
    return constantInterval(bindExpression(argument, { scope, clause: name }), argument.place);
  });
  const window = windowOf(name, intervals, place);
  return { kind: 'window-assign', input, window, time, partition: data.partitionBy.map(fieldNamed), added, place };
}

function positionalArguments(node: TableFunction): TableArgument[] {
  const required = ['DATA', 'TIMECOL', ...(WINDOW_INTERVALS[node.name] ?? [])];
  const parameters = node.name === 'SESSION' ? required : [...required, 'OFFSET'];
  const { args } = node;
  if (args.length < required.length || args.length > parameters.length) throw wrongArguments(node);
  if (args.every(({ name }) => name === undefined)) return args.map(({ value }) => value);
  return parameters.slice(0, args.length).map((parameter) => {
    const argument = args.find(({ name }) => name === parameter);
    if (!argument) throw wrongArguments(node, ` Their names are ${parameters.join(', ')}.`);
    return argument.value;
  });
}

function wrongArguments({ name, place }: TableFunction, more: string = ''): InvalidSubmission {
  const intervals = (WINDOW_INTERVALS[name] ?? []).map((interval) => interval.toLowerCase()).join(', ');
  return new InvalidSubmission(
    'window-arguments',
    `${name} takes these arguments: ${name}(TABLE t, DESCRIPTOR(time_column), ${intervals}), with intervals such as INTERVAL '1' HOUR.${more}`,
    place,
  );
}
