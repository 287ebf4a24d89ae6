import type { RowKind } from '../model/change.ts';
import type { Random } from '../model/random.ts';

/**
 * What the guest asks of the host, one field a line. State, timers and output all live on the host,
 * so the most that an operator can do to the guest is to garble its own requests.
 * Keys and values are in the form of guest/codec.ts, and what else the student gives is JSON.
 */
export type Request =
  | ['tables', names: string]
  | ['log', line: string]
  | ['random']
  | ['key', key: string]
  | ['collect', kind: string, cells: string]
  | ['register' | 'delete', time: string]
  | StateRequest;

/** Each kind of state is a map of slots: a value has one, and a list numbers its own. */
export type StateRequest =
  | ['get' | 'remove', state: string, slot: string]
  | ['put', state: string, slot: string, value: string, ttl: string]
  | ['add', state: string, value: string, ttl: string]
  | ['replace', state: string, ttl: string, ...values: string[]]
  | ['values' | 'entries' | 'clear', state: string];

/** What the host asks of the guest, in the form of guest/codec.ts. */
export type Command =
  | ['element', watermark: number, timestamp: number | null, table: string, kind: RowKind, row: object]
  | ['timer', watermark: number, time: number, key: unknown];

/** A wrong call of the API. The reply is `!` and the message, which the guest throws at the student's line. */
export class Misuse extends Error {}

/** How guest/codec.ts writes what JSON cannot. */
export interface Tagged {
  readonly $$: string;
  readonly of: unknown;
}

/** The reply to `random`. */
export function drawFraction(random: Random): string {
  return String(random.below(2 ** 32) / 2 ** 32);
}

export function encodeNumber(value: number): string {
  return Number.isFinite(value) ? String(value) : `{"$$":"number","of":"${value}"}`;
}
