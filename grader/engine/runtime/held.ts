// How an operator lists its state for a student. Nothing is put into words until it is shown.
import { jsonToText, toJson } from '../../model/format.ts';
import { formatTimestamp } from '../../model/time.ts';
import type { Column } from '../../model/types.ts';
import type { Row, Value } from '../../model/values.ts';
import type { Key } from './rows.ts';

export type Words = () => string;

/** One entry of an operator's state. */
export interface Held {
  /** As in `stateSizes`. */
  readonly state: string;
  readonly key: Key;
  readonly value: Words;
  /** When a TTL evicts it. */
  readonly expires?: number;
  /** Set where it will be emitted once the operator's time has reached `until`. */
  readonly waits?: { readonly what: Words; readonly until: number };
}

/** `(1, EUR)` */
export function rowWords(row: Row, columns: readonly Column[]): Words {
  return () => `(${valueTexts(row, columns).join(', ')})`;
}

/** `total=12, n=2` */
export function namedValues(row: Row, columns: readonly Column[]): string {
  return valueTexts(row, columns)
    .map((text, index) => `${columns[index]?.name}=${text}`)
    .join(', ');
}

/** The entry of a row that is emitted once the operator's time has reached `until`. */
export function waitingRow(state: string, key: Key, value: Words, until: number): Held {
  return { state, key, value, waits: { what: value, until } };
}

export function timeWords(time: number): string {
  return formatTimestamp(time).replace(/\.000$/, '');
}

/** Undoes `keySelector`. It reads the text of `rowKey` back, so that no operator has to keep its keys' values. */
export function keyText(key: Key, columns: readonly Column[]): string {
  if (columns.some(({ type }) => type.parts)) return String(key);
  if (columns.length <= 1) return valueTexts([key], columns).join();
  let rest = String(key);
  const values = columns.map(({ type }): Value => {
    const [head = '', length, word = ''] = /^(?:(\d+)"|([^,]*),)/.exec(rest) ?? [];
    const text = rest.slice(head.length, head.length + Number(length ?? 0));
    rest = rest.slice(head.length + text.length);
    if (length !== undefined) return text;
    if (word === 'null' || type.kind === 'BOOLEAN') return JSON.parse(word);
    const exact = type.kind === 'BIGINT' || type.kind === 'DECIMAL' || /^-?\d{17,}$/.test(word);
    return exact ? BigInt(word) : Number(word);
  });
  return rowWords(values, columns)();
}

function valueTexts(row: Row, columns: readonly Column[]): string[] {
  return columns.map(({ type }, index) =>
    jsonToText(toJson(row[index] ?? null, type), (flat) =>
      flat === null ? 'NULL' : String(flat).replace(/(?<=\d:\d\d:\d\d)\.000$/, '') || "''",
    ),
  );
}
