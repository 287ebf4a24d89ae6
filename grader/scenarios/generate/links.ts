import type { ColumnRule } from '../../course/generate/rules.ts';
import { comparable, holdsIds } from '../../course/generate/values.ts';
import { distinct } from '../../model/arrays.ts';
import type { Table } from '../../model/table.ts';
import { type Column, isFloating, isTimestamp } from '../../model/types.ts';
import { type GeneratingSpec, type InspectedSpec, writtenRows } from '../written.ts';

/** A column that takes its values from the rows of another table, its parent. */
export interface Link {
  readonly table: Table;
  readonly column: Column;
  readonly parent: Table;
  readonly parentColumn: Column;
}

export function ruleOf(spec: GeneratingSpec, table: Table, column: Column): ColumnRule {
  return spec.generate?.tables?.get(table.name)?.columns?.get(column.name) ?? {};
}

export function mirrorsOf(spec: GeneratingSpec, table: Table): Table[] {
  return spec.tables.filter(({ name }) => spec.generate?.tables?.get(name)?.mirrors === table.name);
}

/** The columns that tell which row a change is a version of. A log takes the key of a table that mirrors it. */
export function keyOf(spec: GeneratingSpec, table: Table): readonly string[] {
  const keyed = [table, ...mirrorsOf(spec, table)].find(({ primaryKey }) => primaryKey);
  return spec.generate?.tables?.get(table.name)?.versionedBy ?? keyed?.primaryKey ?? [];
}

export function namedLikeId({ name }: Column): boolean {
  return /(^|_)id$/i.test(name) || /[a-z]I[dD]$/.test(name);
}

/** Whether a column is an id of its table's rows, as the author says or as the written scenarios suggest. */
export function looksUnique(spec: GeneratingSpec, table: Table, column: Column): boolean {
  const { unique, values, range, fresh } = ruleOf(spec, table, column);
  if (unique !== undefined || values || range || fresh) return unique === true;
  if (!holdsIds(column.type)) return false;
  if (table.primaryKey) return table.source === 'append' && table.primaryKey.at(-1) === column.name;
  if (column !== table.columns[0] || !namedLikeId(column) || keyOf(spec, table).includes(column.name)) return false;
  const ids = writtenRows(spec, table).map((events) => events.filter(({ kind }) => kind === '+I'));
  const repeats = ids.some((events) => distinct(events.map(({ row }) => row[0])).length < events.length);
  return !repeats && ids.some((events) => events.length > 1);
}

/** The author's `references`, then those that names and `batch` suggest. They never form a cycle. */
export function linksOf(spec: InspectedSpec, tables: readonly Table[]): Link[] {
  const columns = tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
  const pairs = columns.flatMap(({ table, column }) =>
    columns
      .filter((other) => other.table !== table && comparable(column.type, other.column.type))
      .map((other) => ({ table, column, parent: other.table, parentColumn: other.column })),
  );
  const links = pairs.filter(({ table, column, parent, parentColumn }) => {
    const { references } = ruleOf(spec, table, column);
    return references?.table === parent.name && references.column === parentColumn.name;
  });
  const leadsTo = (from: Table, to: Table): boolean =>
    from === to || links.some((link) => link.table === from && leadsTo(link.parent, to));
  const rank = ({ parent, parentColumn }: Link): number => authority(spec, parent, parentColumn);
  const suggested = pairs.filter((pair) => suggests(spec, pair));
  suggested.sort((a, b) => rank(b) - rank(a) || tables.indexOf(a.parent) - tables.indexOf(b.parent));
  for (const pair of suggested) {
    if (!links.some(({ column }) => column === pair.column) && !leadsTo(pair.parent, pair.table)) links.push(pair);
  }
  return links;
}

/** How strongly a column claims to be where its values come from. */
function authority(spec: GeneratingSpec, table: Table, column: Column): number {
  const { unique, fresh, values } = ruleOf(spec, table, column);
  if (unique || fresh) return 4;
  if (keyOf(spec, table).includes(column.name)) return 3;
  if (looksUnique(spec, table, column)) return 2;
  return values ? 1 : 0;
}

function suggests(spec: InspectedSpec, { table, column, parent, parentColumn }: Link): boolean {
  const { unique, fresh, range } = ruleOf(spec, table, column);
  if (unique || fresh || range || isTimestamp(column.type) || isFloating(column.type)) return false;
  const names = [column.name.toLowerCase(), parentColumn.name.toLowerCase()].sort().join();
  if (spec.model.equalities.some((pair) => pair.toSorted().join() === names)) {
    // `a.id = b.id` may be about two other tables, but a table's own `id` is seldom a foreign key.
    return column.name.toLowerCase() !== 'id' || parentColumn.name.toLowerCase() === 'id';
  }
  const sameName = column.name === parentColumn.name && column.name.toLowerCase() !== 'id';
  return sameName && authority(spec, parent, parentColumn) >= 2;
}
