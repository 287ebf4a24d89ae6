// The logical plan. Expressions name a field by its id, so a rewrite can move them without renumbering.

import type { Place } from '../../model/errors.ts';
import type { DataType } from '../../model/types.ts';
import type { AggregateCall, Expr } from '../expressions/expr.ts';
import type { Aggregate } from './relations/aggregate.ts';
import type { Expand } from './relations/expand.ts';
import type { Filter } from './relations/filter.ts';
import type { Join } from './relations/join.ts';
import type { Match } from './relations/match.ts';
import type { Over } from './relations/over.ts';
import type { Project } from './relations/project.ts';
import type { Rank } from './relations/rank.ts';
import type { Replicate } from './relations/replicate.ts';
import type { Scan } from './relations/scan.ts';
import type { Sort } from './relations/sort.ts';
import type { SetOperation, Union } from './relations/union.ts';
import type { Unnest } from './relations/unnest.ts';
import type { Values } from './relations/values.ts';
import type { WindowAssign } from './relations/window-assign.ts';

export interface Field {
  readonly id: number;
  readonly name: string;
  /**
   * Its time attribute is the one that Flink's validator sees. That outlives a regular join or `t + INTERVAL …`,
   * where the physical plan has a plain timestamp; temporal joins and group windows go by the validator.
   */
  readonly type: DataType;
}

export interface Item {
  readonly field: Field;
  readonly expr: Expr;
}

export interface Aggregation {
  readonly field: Field;
  readonly call: AggregateCall;
}

export interface Ordering {
  readonly field: Field;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Each kind has its file in `relations/`, and its entry in `traverse.ts`. */
export type Relation =
  | Scan
  | Values
  | Filter
  | Project
  | Join
  | Aggregate
  | Expand
  | Replicate
  | Unnest
  | Union
  | SetOperation
  | WindowAssign
  | Over
  | Match
  | Rank
  | Sort;

export type Ids = ReadonlySet<number>;

/** All that is true of one kind of relation. */
export interface RelationTraits<R> {
  readonly children: Children<R>;
  /** Their types hold its time attributes. */
  fields(relation: R, ask: Ask): readonly Field[];
  /** What it evaluates, over its children's fields. */
  expressions(relation: R): readonly Expr[];
  /** Whether no two rows agree in all of these fields, as far as Flink's logical planner knows. Undefined if it cannot tell. */
  isUniqueOn(relation: R, ids: Ids, ask: Ask): boolean | undefined;
  /** The rest of its line in a printed plan. */
  print(relation: R, show: (expr: Expr) => string): string;
}

/** How a relation's traits learn of its children. */
export interface Ask {
  fieldsOf(relation: Relation): readonly Field[];
  isUniqueOn(relation: Relation, ids: Ids): boolean | undefined;
}

export interface Children<R> {
  of(relation: R): readonly Relation[];
  /** The properties that put these children in place of its own. */
  replaced(children: readonly Relation[]): object;
}

export interface OneChild {
  readonly input: Relation;
  readonly place?: Place | undefined;
}

export const NO_CHILD: Children<unknown> = { of: () => [], replaced: () => ({}) };

export const ONE_CHILD: Children<OneChild> = { of: ({ input }) => [input], replaced: ([input]) => ({ input }) };

export const cannotTell = (): undefined => undefined;
