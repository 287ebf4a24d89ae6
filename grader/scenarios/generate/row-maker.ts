import { convert, idValue, madeUp } from '../../course/generate/values.ts';
import type { Random } from '../../model/random.ts';
import type { Row, Value } from '../../model/values.ts';
import { resolutionOf } from './clock-column.ts';
import type { ColumnRecipe } from './column-recipe.ts';
import type { Draft, Slot } from './draft.ts';
import { originOf, parentOf, type Recipe, roundUp, type TableRecipe } from './recipe.ts';

/** What the tables of one batch of rows share. */
export interface Workshop {
  readonly recipe: Recipe;
  readonly random: Random;
  /** Draws the numbers of a table whose rows would otherwise repeat when `random` does. */
  readonly variety: Random;
  /** The last id of each `unique` and `fresh` column. It lasts for the whole stream. */
  readonly ids: Map<string, number>;
  /** Of the tables so far. */
  readonly drafts: ReadonlyMap<string, readonly Draft[]>;
}

/** Draws the values of one table's rows. */
export class RowMaker {
  readonly #table: TableRecipe;
  readonly #shop: Workshop;
  readonly #numbers: Random;
  /** The keys of each `fresh` column that are still in use. */
  readonly #recent = new Map<ColumnRecipe, (Value | undefined)[]>();

  constructor(table: TableRecipe, shop: Workshop) {
    this.#table = table;
    this.#shop = shop;
    const everNew = table.columns.some(({ source }) => ['clock', 'unique', 'fresh'].includes(source.kind));
    this.#numbers = everNew ? shop.random : shop.variety;
  }

  /** A row that keeps the values of `model` in the columns for which `keeps` holds. Undefined if none can be made. */
  make(
    slot: Slot,
    time: number,
    model?: Row,
    keeps?: (column: ColumnRecipe, index: number) => boolean,
  ): Row | undefined {
    const row = this.#table.columns.map((column, index) =>
      model && column.source.kind !== 'clock' && keeps?.(column, index) ? model[index] : this.#draw(column, slot, time),
    );
    return row.every((value) => value !== undefined) ? row : undefined;
  }

  #draw(column: ColumnRecipe, slot: Slot, time: number): Value | undefined {
    const { id, type, source } = column;
    const { random, recipe } = this.#shop;
    if (column.nulls && !slot.visits && random.oneIn(`${id} null`, 6)) return null;
    switch (source.kind) {
      case 'clock':
        return this.#table.clock?.write(time);
      case 'offset': {
        const unit = roundUp(recipe.tick, resolutionOf(type));
        const any = source.min + random.below(source.max - source.min);
        return roundUp(time + random.deal(id, [source.min, source.max, any, any, any]), unit);
      }
      case 'range':
        return source.draw(this.#numbers, id);
      case 'unique':
        return this.#nextId(column);
      case 'fresh': {
        const recent = this.#recent.get(column) ?? [];
        if (recent.length > 0 && !random.oneIn(id, 4)) return random.pick(recent.map((key) => ({ key }))).key;
        this.#recent.set(column, [...recent.slice(-1), this.#nextId(column)]);
        return this.#recent.get(column)?.at(-1);
      }
      case 'values': {
        const linked = this.#parentValue(column, slot);
        if (linked !== undefined && source.values.includes(linked)) return linked;
        return random.deal(id, [...source.values, ...source.values]);
      }
      case 'reference': {
        const linked = this.#parentValue(column, slot);
        return linked === undefined ? this.#stranger(column, source.strangers) : linked;
      }
    }
  }

  #nextId({ id, type, source }: ColumnRecipe): Value | undefined {
    const next = (this.#shop.ids.get(id) ?? 0) + 1;
    this.#shop.ids.set(id, next);
    if (!('prefix' in source)) return undefined;
    return source.nth ? source.nth(next) : idValue(type, source.prefix, next);
  }

  #parentValue(column: ColumnRecipe, slot: Slot): Value | undefined {
    const { link } = column;
    const value = link && slot.parents.get(link.parent)?.row[link.column];
    if (value === undefined || (value === null && !column.nulls)) return undefined;
    return convert(value, parentOf(this.#shop.recipe, column).type, column.type);
  }

  /** A value that the parent's column never holds. */
  #stranger(column: ColumnRecipe, written: readonly Value[]): Value | undefined {
    const origin = originOf(this.#shop.recipe, column);
    if (!column.link?.misses) return undefined;
    const { source } = origin;
    if (source.kind === 'unique' || source.kind === 'fresh') {
      // The parent's rows have their ids by now, and its next ones come after this.
      const id = this.#nextId(origin);
      return id === undefined ? undefined : convert(id, origin.type, column.type);
    }
    if (column.link.unique) return undefined;
    const known = source.kind === 'values' ? source.values : [];
    const taken: Value[] = known.flatMap((value) => convert(value, origin.type, column.type) ?? []);
    return written.find((value) => !taken.includes(value)) ?? madeUp(column, taken);
  }
}
