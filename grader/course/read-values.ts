import { at } from '../model/arrays.ts';
import { parseValue } from '../model/parse-value.ts';
import { suggest } from '../model/suggest.ts';
import { DAY, parseDuration } from '../model/time.ts';
import {
  type Column,
  type DataType,
  isInteger,
  isMapping,
  isText,
  notNull,
  partType,
  typeName,
} from '../model/types.ts';
import { type Entry, mappingOf, type Value } from '../model/values.ts';
import { cutTo } from '../model/words.ts';
import type { YamlNode } from './yaml-node.ts';

const LONGEST_DURATION = 36_500 * DAY;

export function readValue(node: YamlNode, { name, type }: Column): Value {
  if (node.isNull) return type.nullable ? null : node.fail(`\`${name}\` cannot be NULL. Give it a value.`);
  if (type.parts && (node.isList || node.isMap)) return readNested(node, { name, type });
  const text = node.text();
  const shown = cutTo(text, 60);
  return (
    parseValue(text, type) ??
    node.fail(`\`${shown}\` does not fit \`${name}\`, which is ${typeName(type)}. ${howToWrite(type, text)}`)
  );
}

function readNested(node: YamlNode, { name, type }: Column): Value {
  const { kind, parts = [] } = type;
  const part = (index: number, label: string): Column => ({ name: name + label, type: partType(type, index) });
  if (kind === 'ARRAY' && node.isList) return node.items().map((item, i) => readValue(item, part(0, `[${i + 1}]`)));
  if (kind === 'ROW' && node.isList && node.items().length === parts.length) {
    return parts.map((field, i) => readValue(at(node.items(), i), part(i, `.${field.name}`)));
  }
  if (kind === 'ROW' && node.isMap) {
    const names = parts.map((field) => field.name);
    const stray = node.entries().find((entry) => !names.includes(entry.name));
    stray?.key.fail(`\`${name}\` has no field \`${stray.name}\`. ${suggest(stray.name, names)}`);
    return parts.map((field, i) => {
      const value = field.type.nullable ? node.get(field.name) : node.need(field.name);
      return value ? readValue(value, part(i, `.${field.name}`)) : null;
    });
  }
  if (!isMapping(type) || !node.isMap) node.fail(`\`${name}\` is ${typeName(type)}. ${howToWrite(type, '')}`);
  const entries = node.entries().map(({ name: label, key, value }): Entry => {
    const item = readValue(value, part(1, `[${label}]`));
    if (kind === 'MULTISET' && Number(item) < 1) value.fail('A count is at least 1. Leave the element out instead.');
    return [readValue(key, { name, type: notNull(partType(type)) }), item];
  });
  const mapping = mappingOf(entries);
  return mapping.entries.length === entries.length ? mapping : node.fail(`\`${name}\` has one key twice. Keep one.`);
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
      return `${doubt}Write it as "2024-03-01 09:30:00", with at most ${type.precision} digits after the seconds.`;
    case 'ARRAY':
      return 'Write a list, such as [a, b].';
    case 'ROW':
      return `Write a list with one value for each of its ${type.parts?.length} fields, or a map by field name.`;
    case 'MAP':
      return 'Write a map, such as { key: value }.';
    case 'MULTISET':
      return 'Write a map from each element to its count, such as { a: 2, b: 1 }.';
    default:
      return 'Write a shorter value, or give the column another type.';
  }
}
