// What passes between the grader and java/Server.java, as one line of JSON each.
import type { RowKind } from '../model/change.ts';

/** See java/Values.java. */
export type WireValue = string | null | WireRow;

export type WireRow = readonly WireValue[];

export interface WireChange {
  readonly kind: RowKind;
  readonly row: WireRow;
}

export interface WireScript {
  readonly settings: Readonly<Record<string, string>>;
  /** CREATE and DROP statements. */
  readonly definitions: readonly string[];
  /** The query or INSERT whose changes are recorded. */
  readonly result: string;
  /** The definitions that follow it, which must be valid and no more. */
  readonly afterwards?: readonly string[];
}

export type WireEvent =
  | { readonly table: string; readonly changes: readonly WireChange[] }
  | { readonly table: string; readonly watermark: number }
  /** Changes a lookup table. Without a row, it deletes. */
  | { readonly table: string; readonly key: string; readonly row?: WireRow }
  /** Nothing happens. */
  | { readonly table?: undefined };

export interface Request {
  readonly script: WireScript;
  /** Without events, the script is only planned. */
  readonly events?: readonly WireEvent[];
  /** In the order in which they end. */
  readonly tables?: readonly string[];
  readonly maxRows?: number;
}

export interface WireStep {
  readonly changes: readonly WireChange[];
  readonly watermarks: Readonly<Record<string, number>>;
}

export interface Answer {
  /** The text of EXPLAIN CHANGELOG_MODE. */
  readonly plan: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly steps?: readonly WireStep[];
}

export interface Cause {
  readonly type: string;
  readonly message: string;
}

/** A Java exception, outermost first. */
export interface Refusal {
  readonly causes: readonly Cause[];
}

export type Transport = (request: Request) => Promise<Answer | Refusal>;
