import { inspectBatch } from '../../batch/model.ts';
import { LONGEST_GAP } from '../../course/generate/rules.ts';
import { at, distinct } from '../../model/arrays.ts';
import { adds } from '../../model/change.ts';
import { keyColumns } from '../../model/fold.ts';
import type { Table } from '../../model/table.ts';
import { HOUR, MINUTE, SECOND } from '../../model/time.ts';
import { type GeneratingSpec, type InspectedSpec, writtenRows } from '../written.ts';
import { type ClockColumn, clockColumnOf } from './clock-column.ts';
import { type ColumnRecipe, columnRecipe } from './column-recipe.ts';
import { keyOf, type Link, linksOf, mirrorsOf, ruleOf } from './links.ts';

/** A spec's `generate` key with every default filled in. */
export interface Recipe {
  readonly scenarios: number;
  readonly events: number;
  readonly gaps: readonly number[];
  readonly tick: number;
  readonly waits: readonly number[];
  readonly neverApart: readonly number[];
  readonly disorder: boolean;
  /** The time of the earliest written row. */
  readonly start: number;
  /** Without the mirrors. A table comes after those that it refers to. */
  readonly tables: readonly TableRecipe[];
}

export interface TableRecipe {
  readonly table: Table;
  readonly columns: readonly ColumnRecipe[];
  readonly clock: ClockColumn | undefined;
  /** The columns of its primary key, or of `versionedBy`. */
  readonly key: readonly number[];
  readonly weight: number;
  readonly updates: boolean;
  readonly deletes: boolean;
  readonly ties: boolean;
  /** A row arrives less than this long after its time. */
  readonly slack: number;
  readonly mirrors: readonly Table[];
}

const DEFAULTS = { scenarios: 6, events: 40, gap: HOUR, start: Date.UTC(2024, 2, 1, 9) };

const recipes = new WeakMap<GeneratingSpec, Promise<Recipe>>();

export function recipeOf(spec: GeneratingSpec): Promise<Recipe> {
  const recipe = recipes.get(spec) ?? inspectBatch(spec.batch ?? '').then((model) => fillIn({ ...spec, model }));
  recipes.set(spec, recipe);
  return recipe;
}

function fillIn(spec: InspectedSpec): Recipe {
  const rules = spec.generate ?? {};
  const originals = spec.tables.filter(({ name }) => !rules.tables?.get(name)?.mirrors);
  const links = linksOf(spec, originals);
  const asked = rules.gaps ?? spec.model.durations.filter((duration) => duration <= LONGEST_GAP);
  const waited = spec.scenarios.flatMap(({ events }) => events.flatMap((e) => (e.type === 'wait' ? e.duration : [])));
  const longestWait = waited.reduce((a, b) => Math.max(a, b), DEFAULTS.gap);
  const gaps = asked.length > 0 ? asked : [DEFAULTS.gap, Math.min(longestWait, LONGEST_GAP)];
  const tables = parentsFirst(originals, links).map((table) => tableRecipe(spec, table, links, Math.min(...gaps)));
  const times = tables.flatMap(({ table, clock }) => writtenTimes(spec, table, clock).flat());
  const tick = roundUp(
    rules.tick ?? fittingTick(spec, times, gaps),
    Math.max(1, ...tables.map(({ clock }) => clock?.resolution ?? 1)),
  );
  return {
    scenarios: rules.scenarios ?? DEFAULTS.scenarios,
    events: rules.events ?? DEFAULTS.events,
    gaps: distinct(gaps.map((gap) => roundUp(gap, tick))),
    tick,
    waits: rules.waits ?? (waited.length > 0 ? [offBeatWait(gaps)] : []),
    neverApart: rules.neverApart ?? [],
    disorder: rules.disorder ?? false,
    start: times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : DEFAULTS.start,
    tables,
  };
}

/** A wait whose multiples miss the gap: at exactly a TTL, two right answers may differ. */
export function offBeatWait(gaps: readonly number[]): number {
  return Math.ceil((Math.min(...gaps) * 11) / 60);
}

/** The column that a linked one takes its values from. */
export function parentOf({ tables }: Recipe, { link }: ColumnRecipe): ColumnRecipe {
  return at(tables.find(({ table }) => table.name === link?.parent)?.columns ?? [], link?.column ?? 0);
}

/** The column at the end of a chain of references. */
export function originOf(recipe: Recipe, column: ColumnRecipe): ColumnRecipe {
  return column.source.kind === 'reference' ? originOf(recipe, parentOf(recipe, column)) : column;
}

export function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

function tableRecipe(spec: InspectedSpec, table: Table, links: readonly Link[], gap: number): TableRecipe {
  const rule = spec.generate?.tables?.get(table.name) ?? {};
  const key = keyOf(spec, table);
  const clock = clockColumnOf(table, (column) => {
    const { values, references } = ruleOf(spec, table, column);
    return !values && !references && !key.includes(column.name);
  });
  // Each row must suit the mirrors too.
  const mirrors = mirrorsOf(spec, table);
  const delays = [table, ...mirrors].flatMap(({ watermark }) => watermark?.delay ?? []);
  const declared = [table, ...mirrors].some(({ declaredByStudent }) => declaredByStudent);

  const changes = table.source !== 'append';
  const deleted = writtenRows(spec, table).some((events) => events.some(({ kind }) => kind === '-D'));
  const shuffled = writtenTimes(spec, table, clock).some((times) => times.some((t, i) => t < (times[i - 1] ?? t)));
  const outOfOrder = rule.outOfOrder ?? (delays.length > 0 || shuffled);
  return {
    table,
    columns: table.columns.map((column) => columnRecipe(spec, table, column, clock, links)),
    clock,
    key: keyColumns(table.columns, key) ?? [],
    weight: rule.weight ?? 1,
    updates: rule.updates ?? (changes || (key.length > 0 && key !== table.primaryKey)),
    deletes: rule.deletes ?? (changes && !declared && (deleted || delays.length === 0)),
    ties: (rule.ties ?? true) && !delays.includes(0),
    slack: outOfOrder ? Math.min(...(delays.length > 0 ? delays : [gap])) : 0,
    mirrors,
  };
}

function writtenTimes(spec: GeneratingSpec, table: Table, clock: ClockColumn | undefined): number[][] {
  return writtenRows(spec, table).map((events) =>
    events.filter(({ kind }) => adds(kind)).flatMap(({ row }) => clock?.read(row) ?? []),
  );
}

/** The coarsest unit that the written times are in, and that leaves room within each gap and delay. */
function fittingTick(spec: GeneratingSpec, times: readonly number[], gaps: readonly number[]): number {
  const spans = [...gaps, ...spec.tables.flatMap(({ watermark }) => watermark?.delay || [])];
  const fits = (tick: number): boolean =>
    [...times, ...spans].every((time) => time % tick === 0) && spans.every((span) => span > tick);
  return [MINUTE, SECOND].find(fits) ?? 1;
}

function parentsFirst(tables: readonly Table[], links: readonly Link[]): Table[] {
  const withParents = (table: Table): Table[] => [
    ...links.filter((link) => link.table === table).flatMap(({ parent }) => withParents(parent)),
    table,
  ];
  return distinct(tables.flatMap(withParents));
}
