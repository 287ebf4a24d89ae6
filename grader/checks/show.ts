import type { Change } from '../model/change.ts';
import { type FlatJson, type JsonValue, jsonToText, rowToJson } from '../model/format.ts';
import type { Column } from '../model/types.ts';
import { cutTo } from '../model/words.ts';
import type { JsonChange, JsonRow } from './finding.ts';

const LONGEST_VALUE = 60;

/** A value for a person to read. Text is quoted only where it could be taken for something else. */
export function showValue(value: JsonValue): string {
  return jsonToText(value, showFlat);
}

function showFlat(value: FlatJson): string {
  if (typeof value !== 'string') return value === null ? 'NULL' : String(value);
  if (/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.000$/.test(value)) return value.slice(0, -4);
  const text = cutTo(value, LONGEST_VALUE);
  if (!/^$|^\s|\s$|[,\t\n]|^null$/i.test(text)) return text;
  return `'${text.replaceAll('\n', '\\n').replaceAll('\t', '\\t')}'`;
}

export function showRow(row: JsonRow): string {
  return `(${row.map(showValue).join(', ')})`;
}

export function changeToJson({ kind, row }: Change, columns: readonly Column[]): JsonChange {
  return { kind, row: rowToJson(row, columns) };
}

export function showChange({ kind, row }: JsonChange): string {
  return kind + showRow(row);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
