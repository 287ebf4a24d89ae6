// What every node of the stream plan has. A column is named by its position in the input, and a join's condition sees
// the left row, then the right one. Durations are in milliseconds, and a `ttl` of 0 is for ever.

import type { Place } from '../../model/errors.ts';
import type { KeptState } from '../../model/explanation.ts';
import type { OperatorFacts, Term } from '../../model/plan-summary.ts';
import type { Column } from '../../model/types.ts';
import type { Key } from './keys.ts';
import type { Kinds } from './kinds.ts';
import type { PlanNode } from './plan.ts';
import type { Windowing } from './windowing.ts';

export interface Node {
  /** Given when the plan is complete: see `ExplainedNode.id`. */
  id: number;
  readonly traits: Traits<PlanNode>;
  /** A time attribute is marked in its column's type. */
  readonly columns: readonly Column[];
  readonly emits: Emits;
  /** The clause that it comes from. A node that only serves the next one gets that one's place, along with its id. */
  place: Place | undefined;
}

/** All that is true of one kind of node. Its file in `nodes/` fills in this record. */
export interface Traits<N> {
  /** In Flink's EXPLAIN. */
  name(node: N): string;
  /** In a message about its state. */
  readonly title: string;
  readonly inputs: Inputs<N>;
  /** What each column is, in terms of the input tables. */
  terms(node: N): readonly Term[];
  /** Why a timestamp column is no time attribute, and what to do about it. */
  whyPlain(node: N, position: number): string;
  /** The window that its rows belong to, if Flink still knows it here. */
  windowing(node: N): Windowing | undefined;
  upsertKeys(node: N): readonly Key[];
  readonly kinds: Kinds<N>;
  state(node: N): KeptState | undefined;
  /** What `grade explain` prints behind its name. An empty text is left out. */
  details(node: N): readonly string[];
  /** What a diagnosis may know of it. Nothing hides it from them. */
  facts(node: N): OperatorFacts | undefined;
}

/** The trait of a node that has no such thing. */
export const none = (): undefined => undefined;

export interface Inputs<N> {
  of(node: N): readonly PlanNode[];
  /** Changes the node in place. */
  replace(node: N, map: (input: PlanNode) => PlanNode): void;
}

/** A node that holds its rows back under mini-batch, and handles those of one key together. */
export interface Batching {
  /** The most rows in a batch. It is unset without mini-batch. */
  readonly batchSize: number | undefined;
}

export interface Unary extends Node {
  input: PlanNode;
}

export const NO_INPUT: Inputs<Node> = { of: () => [], replace: none };

export const ONE_INPUT: Inputs<Unary> = {
  of: ({ input }) => [input],
  replace: (node, map) => {
    node.input = map(node.input);
  },
};

/** The kinds that a node emits besides `+I`. The changelog inference fills them in. */
export interface Emits {
  /** `+U`. */
  update: boolean;
  /** `-U`: false where nothing downstream needs it. */
  updateBefore: boolean;
  delete: boolean;
}

export interface SortKey {
  readonly column: number;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** What every node starts with. */
export function base(traits: Traits<PlanNode>, columns: readonly Column[], place: Place | undefined): Node {
  return { id: 0, traits, columns, place, emits: { update: false, updateBefore: false, delete: false } };
}

export function inputsOf(node: PlanNode): readonly PlanNode[] {
  return node.traits.inputs.of(node);
}

/** Replaces the node's inputs in place. */
export function mapInputs(node: PlanNode, map: (input: PlanNode) => PlanNode): PlanNode {
  node.traits.inputs.replace(node, map);
  return node;
}

/** A node and all that are beneath it, inputs first. */
export function nodesOf(node: PlanNode): PlanNode[] {
  return [...inputsOf(node).flatMap(nodesOf), node];
}

export function isInsertOnly({ emits }: Node): boolean {
  return !emits.update && !emits.delete;
}

/** What its state is measured under: "regular join (line 3)". */
export function stateName({ traits: { title }, place }: Node): string {
  return place ? `${title} (line ${place.line})` : title;
}

/** For a message: " on line 3", or nothing. */
export function onLine({ place }: Node): string {
  return place ? ` on line ${place.line}` : '';
}

export function whyPlain(node: PlanNode, position: number): string {
  return node.traits.whyPlain(node, position);
}

/** The `whyPlain` of a node that never has a time attribute to lose. */
export const neverHadTime = (): string => 'Use the column that has the watermark.';

/** The `whyPlain` of a node whose first columns are its input's. */
export function plainInInput({ input }: Unary, position: number): string {
  return position < input.columns.length ? whyPlain(input, position) : neverHadTime();
}

/** State that time itself clears. */
export function untilTime(keeps: string, eventTime: boolean): KeptState {
  return { keeps, bound: eventTime ? 'watermark' : 'clock' };
}

/** State that stays, unless there is a TTL. */
export function unlessExpired(keeps: string, bound: 'keys' | 'nothing', ttl: number): KeptState {
  return ttl > 0 ? { keeps, bound: 'ttl', ttl } : { keeps, bound };
}
