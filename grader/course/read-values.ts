import { DAY, parseDuration } from '../model/time.ts';
import { type Column, type DataType, isInteger, isText, typeName } from '../model/types.ts';
import type { Value } from '../model/values.ts';
import { parseValue } from './parse-value.ts';
import type { YamlNode } from './yaml-node.ts';

const LONGEST_DURATION = 36_500 * DAY;

export function readValue(node: YamlNode, { name, type }: Column): Value {
  if (node.isNull) return type.nullable ? null : node.fail(`\`${name}\` cannot be NULL. Give it a value.`);
  const text = node.text();
  const shown = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return (
    parseValue(text, type) ??
    node.fail(`\`${shown}\` does not fit \`${name}\`, which is ${typeName(type)}. ${howToWrite(type, text)}`)
  );
}

/** In milliseconds. */
export function readDuration(node: YamlNode): number {
  const duration = parseDuration(node.text());
  if (duration === undefined) node.fail(`\`${node.text()}\` is not a duration. Write one such as 5s, 10min, 2h or 1d.`);
  return duration <= LONGEST_DURATION ? duration : node.fail('This is more than 100 years. Shorten it.');
}

function howToWrite(type: DataType, text: string): string {
  if (isInteger(type)) return 'Write a whole number in its range, with no separators, or null.';
  if (isText(type)) return `Write at most ${type.precision} characters.`;
  const doubt = /^\s*(0?\d|1[0-2])[-/](0?\d|1[0-2])[-/]\d\d/.test(text)
    ? 'The day and month could be either way. '
    : '';
  switch (type.kind) {
    case 'DECIMAL':
      return `Write a number with at most ${type.precision - type.scale} digits before the point and ${type.scale} after.`;
    case 'FLOAT':
    case 'DOUBLE':
      return 'Write a number such as 1.5 or 2e-3.';
    case 'BOOLEAN':
      return 'Write true or false.';
    case 'DATE':
      return `${doubt}Write a date as 2024-03-01.`;
    case 'TIME':
      return 'Write a time as "09:30:00".';
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return `${doubt}Write it as "2024-03-01 09:30:00", with at most ${Math.min(3, type.precision)} digits after the seconds.`;
    default:
      return 'Write a shorter value, or give the column another type.';
  }
}
