import type { Place } from '../../model/errors.ts';
import type { DataType } from '../../model/types.ts';

interface Node {
  /** Where it starts. A call of an infix operator starts at its first operand. */
  readonly place: Place;
}

/** A node whose text can be cut out of the source. `end` is exclusive. */
interface Spanned extends Node {
  readonly start: number;
  readonly end: number;
}

/** An identifier, unquoted. Letter case counts. */
export interface Name extends Node {
  readonly text: string;
}

export type Expression =
  Literal | IntervalLiteral | Keyword | ColumnReference | Call | Cast | Subquery | UnsupportedSyntax;

export interface Literal extends Node {
  readonly kind: 'literal';
  readonly type: 'null' | 'unknown' | 'boolean' | 'number' | 'string' | 'binary' | 'date' | 'time' | 'timestamp';
  /** Unquoted. A boolean is `TRUE` or `FALSE`, a binary is its hex digits, and a number includes a leading minus. */
  readonly text: string;
}

export interface IntervalLiteral extends Node {
  readonly kind: 'interval';
  readonly text: string;
  readonly negated: boolean;
  /** Upper case and singular. */
  readonly unit: string;
  readonly precision?: number;
  readonly toUnit?: string;
  readonly fractionPrecision?: number;
}

/** A keyword in an argument list, in upper case: a time unit, or BOTH, LEADING or TRAILING. */
export interface Keyword extends Node {
  readonly kind: 'keyword';
  readonly text: string;
}

export interface ColumnReference extends Node {
  readonly kind: 'column';
  /** It may end in the fields of a ROW: `orders.address.city`. */
  readonly path: readonly string[];
  /** Set where the name calls a function instead, as `pi` does. */
  readonly function?: string;
}

/**
 * A function or an operator, by its name in upper case. Special syntax becomes plain arguments:
 *
 * - `AND` and `OR` (two or more), `NOT`, `=`, `<>`, `<`, `<=`, `>`, `>=`, `+`, `-`, `*`, `/`, `%`, `||`; `-` and `+` also with one
 * - `IS NULL`, `IS NOT NULL`, `IS [NOT] TRUE`, `IS [NOT] FALSE`, `IS [NOT] UNKNOWN`, `IS [NOT] DISTINCT FROM`
 * - `IN` (x, …list), `BETWEEN` and `BETWEEN SYMMETRIC` (x, low, high), `LIKE` and `SIMILAR TO` (x, pattern, escape?);
 *   their NOT forms are wrapped in `NOT`
 * - `CASE` (when, then, …, else), with a NULL for a missing ELSE, and `x = v` for each WHEN of a simple CASE
 * - `EXTRACT` (unit, x), `FLOOR` and `CEIL` (x, unit?), `TIMESTAMPADD` and `TIMESTAMPDIFF` (unit, a, b),
 *   `TRIM` (side, characters, x), `SUBSTRING` (x, from, for?), `POSITION` (part, x, from?),
 *   `OVERLAY` (x, part, from, for?), `OVERLAPS` (four), `INTERVAL` (x, unit) for `INTERVAL x HOUR`
 * - `ROW` for `(a, b)` and `ROW(a, b)`; no arguments for `COUNT(*)`
 * - `ARRAY[]` (…items), `MAP[]` (key, value, …), `[]` (x, index), `.` (x, name as a string)
 * - `TIME BETWEEN` (unit, a, b) for `(a - b) DAY`
 * - `JSON_OBJECT` (on null, key, value, …), `JSON_ARRAY` (on null, …items), their aggregates with `on null` last,
 *   `JSON_VALUE` and its like (text, path, then a keyword and its answer for each clause)
 */
export interface Call extends Node {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly star?: true;
  readonly distinct?: true;
  readonly filter?: Expression;
  readonly over?: WindowDefinition;
}

export interface Cast extends Node {
  readonly kind: 'cast';
  readonly operand: Expression;
  readonly type: DataType;
  readonly try: boolean;
}

/** `NOT IN` and `NOT EXISTS` are wrapped in `NOT`. */
export type Subquery = Node & { readonly kind: 'subquery'; readonly query: Query } & (
    | { readonly form: 'scalar' | 'exists' }
    | { readonly form: 'in'; readonly operands: readonly Expression[] }
    | { readonly form: 'some' | 'all'; readonly operand: Expression; readonly comparison: string }
  );

/** Valid Flink SQL that is recognised but not run, such as PIVOT. */
export interface UnsupportedSyntax extends Node {
  readonly kind: 'unsupported';
  readonly feature: string;
}

export interface OrderItem {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nulls?: 'first' | 'last';
}

export type FrameBound =
  | { readonly kind: 'unbounded-preceding' | 'current-row' | 'unbounded-following' }
  | { readonly kind: 'preceding' | 'following'; readonly distance: Expression };

export interface WindowDefinition extends Node {
  /** The named window that it is, or extends. */
  readonly base?: string;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
  readonly frame?: { readonly unit: 'rows' | 'range'; readonly from: FrameBound; readonly to: FrameBound };
}

export interface Hint extends Node {
  /** In upper case. */
  readonly name: string;
  /** A plain list has no keys. */
  readonly options: readonly { readonly key?: string; readonly value: string }[];
}

export type SelectItem =
  | (Node & { readonly kind: 'star'; readonly qualifier: readonly string[] })
  | { readonly kind: 'expression'; readonly expression: Expression; readonly alias?: Name };

/** `(a, b)` is a `ROW` call, and `()` is one with no arguments. */
export type GroupItem =
  | Expression
  | { readonly kind: 'rollup' | 'cube'; readonly items: readonly Expression[] }
  | { readonly kind: 'grouping-sets'; readonly items: readonly GroupItem[] };

export interface Select extends Node {
  readonly kind: 'select';
  readonly hints: readonly Hint[];
  readonly distinct: boolean;
  readonly items: readonly SelectItem[];
  readonly from?: FromItem;
  readonly where?: Expression;
  readonly groupBy?: readonly GroupItem[];
  readonly having?: Expression;
  readonly windows: readonly { readonly name: Name; readonly definition: WindowDefinition }[];
  readonly qualify?: Expression;
}

export interface SetOperation extends Node {
  readonly kind: 'set-operation';
  readonly operator: 'union' | 'intersect' | 'except';
  readonly all: boolean;
  readonly left: Query;
  readonly right: Query;
}

export interface Values extends Node {
  readonly kind: 'values';
  readonly rows: readonly (readonly Expression[])[];
}

export interface With extends Node {
  readonly kind: 'with';
  readonly items: readonly { readonly name: Name; readonly columns?: readonly Name[]; readonly query: Query }[];
  readonly body: Query;
}

/** ORDER BY, LIMIT, OFFSET or FETCH behind a query. In `WITH … SELECT … ORDER BY`, it is the body of the WITH. */
export interface Ordered extends Node {
  readonly kind: 'ordered';
  readonly query: Query;
  readonly orderBy: readonly OrderItem[];
  readonly limit?: number;
  readonly offset?: number;
}

/** `TABLE t` is read as `SELECT * FROM t`. */
export type Query = Select | SetOperation | Values | With | Ordered | UnsupportedSyntax;

export interface Alias {
  readonly name: Name;
  readonly columns?: readonly Name[];
}

export interface TableReference extends Node {
  readonly kind: 'table';
  readonly path: readonly string[];
  readonly hints: readonly Hint[];
  /** FOR SYSTEM_TIME AS OF. */
  readonly asOf?: Expression;
  readonly alias?: Alias;
}

export interface DerivedTable extends Node {
  readonly kind: 'derived';
  readonly query: Query;
  readonly lateral: boolean;
  readonly asOf?: Expression;
  readonly alias?: Alias;
}

export type TableArgument =
  | Expression
  /** `TABLE t`, or a subquery. */
  | (Node & {
      readonly kind: 'table-argument';
      readonly query: Query;
      readonly partitionBy: readonly Name[];
      readonly orderBy: readonly OrderItem[];
    })
  | (Node & { readonly kind: 'descriptor'; readonly columns: readonly Name[] });

/** `TABLE(f(…))`, or `f(…)` alone. */
export interface TableFunction extends Node {
  readonly kind: 'table-function';
  /** In upper case. */
  readonly name: string;
  /** A name is set for `DATA => TABLE t`, as written. */
  readonly args: readonly { readonly name?: string; readonly value: TableArgument }[];
  readonly lateral: boolean;
  readonly alias?: Alias;
}

export interface UnnestCall extends Node {
  readonly kind: 'unnest';
  readonly args: readonly Expression[];
  readonly ordinality: boolean;
  readonly alias?: Alias;
}

/** A variable of PATTERN, or something that Flink's patterns lack. Plain parentheses and anchors leave no trace. */
export type PatternPart = Node &
  (
    | {
        readonly kind: 'variable';
        readonly name: Name;
        /** A bound that is not written is absent. */
        readonly quantifier?: { readonly min?: number; readonly max?: number; readonly reluctant: boolean };
      }
    | { readonly kind: 'refused'; readonly what: string }
  );

export interface MatchRecognize extends Node {
  readonly kind: 'match';
  readonly input: FromItem;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
  readonly measures: readonly { readonly name: Name; readonly expression: Expression }[];
  readonly allRows: boolean;
  readonly skip?:
    | { readonly to: 'past-last-row' | 'next-row' }
    | { readonly to: 'first' | 'last'; readonly variable: Name };
  readonly pattern: readonly PatternPart[];
  readonly within?: Expression;
  readonly subsets: readonly Name[];
  readonly definitions: readonly { readonly name: Name; readonly expression: Expression }[];
  readonly alias?: Alias;
}

/** Its place is that of its first keyword, or its comma. */
export interface Join extends Node {
  readonly kind: 'join';
  readonly type: 'inner' | 'left' | 'right' | 'full' | 'cross' | 'comma';
  readonly natural: boolean;
  readonly left: FromItem;
  readonly right: FromItem;
  readonly on?: Expression;
  readonly using?: readonly Name[];
}

export type FromItem =
  TableReference | DerivedTable | TableFunction | UnnestCall | MatchRecognize | Join | UnsupportedSyntax;

/** What follows a column's name in CREATE TABLE. */
export type ColumnDefinition =
  | { readonly kind: 'stored'; readonly type: DataType }
  | { readonly kind: 'computed'; readonly expression: Expression }
  | { readonly kind: 'metadata'; readonly type: DataType; readonly key?: string; readonly virtual: boolean }
  | UnsupportedSyntax;

export interface CreateTable extends Spanned {
  readonly kind: 'create-table';
  readonly name: Name;
  readonly temporary: boolean;
  readonly ifNotExists: boolean;
  readonly columns: readonly { readonly name: Name; readonly definition: ColumnDefinition }[];
  /** Table and column constraints alike. */
  readonly primaryKeys: readonly (Node & { readonly columns: readonly Name[]; readonly notEnforced: boolean })[];
  readonly watermarks: readonly { readonly column: Name; readonly expression: Expression }[];
  readonly options: readonly (Node & { readonly key: string; readonly value: string })[];
  /** The text of the WITH clause, keyword included. */
  readonly optionsSpan?: Spanned;
  /** A DISTRIBUTED clause. */
  readonly distribution?: Node;
  readonly partitionKeys?: readonly Name[];
  /** Each choice is in upper case, as in EXCLUDING OPTIONS. */
  readonly like?: Node & {
    readonly path: readonly string[];
    readonly choices: readonly { readonly how: string; readonly part: string }[];
  };
  /** `CREATE TABLE … AS` is this statement, and then an INSERT of the same query and text. `start` is that of AS. */
  readonly as?: { readonly query: Query; readonly order?: readonly Name[]; readonly start: number };
}

export interface CreateView extends Spanned {
  readonly kind: 'create-view';
  readonly name: Name;
  readonly temporary: boolean;
  readonly ifNotExists: boolean;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

/** Those of a statement set stand in the script like any others. */
export interface Insert extends Spanned {
  readonly kind: 'insert';
  readonly table: TableReference;
  readonly partition?: readonly { readonly name: Name; readonly value: Expression }[];
  readonly columns?: readonly Name[];
  readonly overwrite: boolean;
  readonly query: Query;
}

export type Statement =
  | CreateTable
  | CreateView
  | Insert
  | (Spanned & { readonly kind: 'query'; readonly query: Query })
  | (Spanned & { readonly kind: 'set'; readonly key: string; readonly value: string })
  | (Spanned & { readonly kind: 'reset'; readonly key?: string })
  | (Spanned & {
      readonly kind: 'drop';
      readonly what: 'table' | 'view';
      readonly name: Name;
      readonly temporary: boolean;
      readonly ifExists: boolean;
    })
  /** SHOW, DESCRIBE, EXPLAIN and a bare SET: they print something and change nothing. */
  | (Spanned & { readonly kind: 'inspect' })
  | (Spanned & UnsupportedSyntax);
