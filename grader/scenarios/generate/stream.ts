import type { Random } from '../../model/random.ts';
import type { InputEvent } from '../../model/table.ts';
import { ChangelogWriter } from './changelog-writer.ts';
import type { Draft } from './draft.ts';
import { requiredParents } from './parent-picker.ts';
import type { Recipe, TableRecipe } from './recipe.ts';
import { crowdSlots, type Period, placeSlots } from './slots.ts';
import { TableDrafter } from './table-drafter.ts';

/** A run of rows in every table. One starts after the one before it has ended, margins included. */
export interface Round {
  readonly period: Period;
  readonly random: Random;
  /** Set for a round that is to be repeated with the same `random`: draws what must differ each time. */
  readonly variety?: Random;
  rows(table: TableRecipe): number;
  /** How long after their time a table's rows arrive. Any lags are valid, as each table has its own watermark. */
  lag(table: TableRecipe): number;
  /** The clock follows the arrivals in multiples of these. With none, it stands still. */
  readonly waits: readonly number[];
  readonly late: boolean;
  /** Set where the number of rows is the point, and not their times. */
  readonly crowded?: boolean;
}

/** A period's usual length: several gaps, with several rows in each. */
export function periodLength({ tick }: Recipe, gap: number, rows: number): number {
  return rows * Math.max(Math.ceil(gap / 10 / tick), 2) * tick;
}

/** Shares out rows by the tables' weights. */
export function shareOf({ tables }: Recipe, rows: number): (table: TableRecipe) => number {
  const total = tables.reduce((sum, { weight }) => sum + weight, 0);
  return ({ weight }) => Math.ceil((rows * weight) / total);
}

/** Builds the events of one scenario, a round at a time. */
export class Stream {
  readonly events: InputEvent[] = [];
  readonly #recipe: Recipe;
  readonly #ids = new Map<string, number>();
  readonly #writers: ReadonlyMap<TableRecipe, ChangelogWriter>;
  readonly #arrivals = new Set<number>();
  #clock = 0;

  constructor(recipe: Recipe) {
    this.#recipe = recipe;
    this.#writers = new Map(recipe.tables.map((table) => [table, new ChangelogWriter(table)]));
  }

  add(round: Round): void {
    let clock: number | undefined;
    for (const { draft, writer } of this.#draft(round).sort((a, b) => a.draft.slot.arrival - b.draft.slot.arrival)) {
      clock ??= draft.slot.arrival;
      if (round.waits.length > 0)
        clock += this.wait(draft.slot.arrival - clock, round.random.deal('wait', round.waits));
      this.#keepApart(round.waits[0] ?? 1);
      this.events.push(...writer.write(draft));
    }
  }

  /** Waits for as many whole units as fit in a duration, and returns how long that was. */
  wait(atMost: number, unit: number): number {
    const duration = Math.floor(atMost / unit) * unit;
    if (duration > 0) this.events.push({ type: 'wait', duration });
    this.#clock += Math.max(0, duration);
    return duration;
  }

  /** Holds the next row back while it would arrive at a distance from another that the spec rules out. */
  #keepApart(unit: number): void {
    while (this.#recipe.neverApart.some((distance) => this.#arrivals.has(this.#clock - distance)))
      this.wait(unit, unit);
    this.#arrivals.add(this.#clock);
  }

  #draft(round: Round): { draft: Draft; writer: ChangelogWriter }[] {
    const { period, random, variety, rows, lag, late } = round;
    const drafts = new Map<string, readonly Draft[]>();
    const shop = { recipe: this.#recipe, random, variety: variety ?? random, ids: this.#ids, drafts };
    return [...this.#writers].flatMap(([table, writer]) => {
      const drafter = new TableDrafter(table, shop, late);
      const slots = round.crowded
        ? crowdSlots(table, rows(table), period, shop)
        : placeSlots(table, rows(table), period, variety !== undefined, shop);
      let previous = Number.NEGATIVE_INFINITY;
      for (const slot of slots) {
        const parents = requiredParents(table, slot.parents).map((parent) => parent.slot.arrival);
        slot.arrival = Math.max(slot.arrival + lag(table), previous, ...parents);
        previous = slot.arrival;
      }
      const own = slots.flatMap((slot) => drafter.draft(slot) ?? []);
      drafts.set(table.table.name, own);
      return own.map((draft) => ({ draft, writer }));
    });
  }
}
