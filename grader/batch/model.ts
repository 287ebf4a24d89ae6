// All that is known of a batch model without running it. Names are in lower case.
import { DAY, parseDuration } from '../model/time.ts';
import { keptReply } from './kept.ts';
import { columnName, nodesIn, numberOf, parseQuery, type Syntax, textOf } from './syntax.ts';

export interface BatchModel {
  readonly tables: ReadonlySet<string>;
  readonly columns: ReadonlySet<string>;
  /** `count(*)` and `count(1)` are `count_star`. */
  readonly functions: ReadonlySet<string>;
  readonly numbers: readonly string[];
  readonly texts: readonly string[];
  /** Each constant that a column is compared with. */
  readonly comparisons: readonly { readonly column: string; readonly constant: string }[];
  /** The pairs of columns that it equates. */
  readonly equalities: readonly (readonly [string, string])[];
  /** In milliseconds: its intervals, the units that it truncates times to, and its bounds on a `date_diff`. */
  readonly durations: readonly number[];
  readonly truncatesTo: readonly string[];
  /** The type is `inner`, `left`, `right`, `full`, `semi` or `anti`. The table is the right side, if that is one. */
  readonly joins: readonly { readonly type: string; readonly table: string | undefined }[];
  /** Its calls with OVER. A partition by more than plain columns is undefined. */
  readonly windows: readonly { readonly name: string; readonly partition: readonly string[] | undefined }[];
  readonly groups: boolean;
  /** In a SELECT or in an aggregate. */
  readonly distinct: boolean;
  /** Whether it makes one row out of several. */
  readonly mergesRows: boolean;
  /** Whether it says what becomes of a NULL. */
  readonly mindsNulls: boolean;
  /** Whether it ends in an ORDER BY that no LIMIT follows. */
  readonly ordersResult: boolean;
}

const NULL_TESTS = ['COMPARE_DISTINCT_FROM', 'OPERATOR_IS_NULL', 'OPERATOR_COALESCE'];
const models = new Map<string, Promise<BatchModel>>();

/** A model that does not parse is empty. */
export function inspectBatch(sql: string): Promise<BatchModel> {
  const model =
    models.get(sql) ??
    (sql ? keptReply(sql, [], () => parseQuery(sql).then(modelOf)) : Promise.resolve(modelOf(undefined)));
  models.set(sql, model);
  return model;
}

function modelOf(tree: Syntax | undefined): BatchModel {
  const nodes = nodesIn(tree);
  const all = <T>(read: (node: Syntax) => T | readonly T[] | undefined): T[] => [
    ...new Set(nodes.flatMap((node) => read(node) ?? [])),
  ];
  const windows = all(windowOf);
  const groups = nodes.some((node) => node.group_expressions?.length || node.aggregate_handling === 'FORCE_AGGREGATES');
  const distinct = nodes.some((node) => node.type === 'DISTINCT_MODIFIER' || node.distinct);
  const modifiers = tree?.modifiers?.map(({ type }) => type) ?? [];
  return {
    tables: new Set(all((node) => node.table_name?.toLowerCase())),
    columns: new Set([...all(columnName), ...all(usingColumns)]),
    functions: new Set(all(functionName)),
    numbers: all(numberOf),
    texts: all(textOf),
    comparisons: all(comparisonsOf),
    equalities: nodes.flatMap(equalitiesOf),
    durations: all(durationsOf).filter((duration) => duration > 0),
    truncatesTo: all(truncatedUnit),
    joins: all(({ join_type: type, right }) =>
      type ? { type: type.toLowerCase(), table: right?.table_name?.toLowerCase() } : undefined,
    ),
    windows,
    groups,
    distinct,
    mergesRows:
      groups ||
      distinct ||
      windows.some(({ name }) => name === 'row_number') ||
      nodes.some(({ qualify, setop_type: kind, setop_all }) => qualify || (kind && !(kind === 'UNION' && setop_all))),
    mindsNulls: nodes.some(({ type = '' }) => NULL_TESTS.includes(type)),
    ordersResult: modifiers.at(-1) === 'ORDER_MODIFIER',
  };
}

function functionName({ function_name: name, children }: Syntax): string | undefined {
  return name === 'count' && numberOf(children?.[0]) ? 'count_star' : name;
}

function windowOf(node: Syntax): BatchModel['windows'][number] | undefined {
  if (node.class !== 'WINDOW') return undefined;
  const names = (node.partitions ?? []).map(columnName);
  return { name: node.function_name ?? '', partition: names.every((name) => name !== undefined) ? names : undefined };
}

function usingColumns({ using_columns = [] }: Syntax): string[] {
  return using_columns.map((name) => name.toLowerCase());
}

function equalitiesOf(node: Syntax): [string, string][] {
  const [left, right] = [columnName(node.left), columnName(node.right)];
  if (node.type === 'COMPARE_EQUAL' && left && right) return [[left, right]];
  return usingColumns(node).map((name) => [name, name]);
}

/** What a comparison, a BETWEEN or an IN compares. */
function operandsOf({ class: kind, type = '', left, right, input, lower, upper, children = [] }: Syntax): Syntax[] {
  if (kind !== 'COMPARISON' && kind !== 'BETWEEN' && !/^COMPARE_(NOT_)?IN$/.test(type)) return [];
  return [left, right, input, lower, upper, ...children].filter((operand) => operand !== undefined);
}

function comparisonsOf(node: Syntax): BatchModel['comparisons'] {
  const operands = operandsOf(node);
  const constants = operands.flatMap((operand) => numberOf(operand) ?? textOf(operand) ?? []);
  const columns = operands.flatMap((operand) => columnName(operand) ?? []);
  return columns.flatMap((column) => constants.map((constant) => ({ column, constant })));
}

function truncatedUnit({ function_name: name = '', children }: Syntax): string | undefined {
  return /^date_?trunc$/.test(name) ? textOf(children?.[0])?.toLowerCase() : undefined;
}

function durationsOf(node: Syntax): number[] {
  // DuckDB reads INTERVAL 2 HOUR as to_hours(2), and INTERVAL '2 hours' as a cast.
  const [, unit] = /^to_(\w+)s$/.exec(node.function_name ?? '') ?? [];
  if (unit) return nodesIn(node.children).map((below) => lengthOf(numberOf(below) ?? textOf(below), unit));
  if (node.cast_type?.id === 'INTERVAL') return [lengthOf(...(textOf(node.child)?.match(/[\d.]+|[a-z]+/gi) ?? []))];
  if (truncatedUnit(node)) return [lengthOf('1', truncatedUnit(node))];
  const operands = operandsOf(node);
  const difference = nodesIn(operands).find(({ function_name: name = '' }) => /^date_?(diff|sub)$/.test(name));
  return difference ? operands.map((operand) => lengthOf(numberOf(operand), textOf(difference.children?.[0]))) : [];
}

/** Months and years have no one length, and count as 0. */
function lengthOf(amount: string = '0', unit: string = '?'): number {
  const size = /^week/i.test(unit) ? 7 * DAY : (parseDuration(`1${unit}`) ?? 0);
  return Math.round(Math.abs(Number(amount)) * size);
}
