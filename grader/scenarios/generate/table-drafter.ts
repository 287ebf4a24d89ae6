import { pick, type Row, rowKey } from '../../model/values.ts';
import type { ColumnRecipe } from './column-recipe.ts';
import type { Draft, Slot } from './draft.ts';
import { roundUp, type TableRecipe } from './recipe.ts';
import { RowMaker, type Workshop } from './row-maker.ts';

const ACTIONS = ['insert', 'insert', 'insert', 'insert', 'update', 'update', 'update', 'delete', 'delete'] as const;

/** Turns a table's slots, in order of arrival, into inserts, updates and deletes that have one right answer. */
export class TableDrafter {
  readonly #table: TableRecipe;
  readonly #shop: Workshop;
  readonly #rows: RowMaker;
  readonly #late: boolean;
  /** The last change to each row, deleted or not. */
  readonly #latest = new Map<string, Draft>();
  #greatestTime = Number.NEGATIVE_INFINITY;

  constructor(table: TableRecipe, shop: Workshop, late: boolean) {
    this.#table = table;
    this.#shop = shop;
    this.#rows = new RowMaker(table, shop);
    this.#late = late;
  }

  /** Undefined where nothing valid can happen in this slot. */
  draft(slot: Slot): Draft | undefined {
    const { table, updates, deletes } = this.#table;
    const time = this.#timeOf(slot);
    const action = this.#shop.random.deal(`${table.name} action`, ACTIONS);
    const revises = (action === 'update' && updates) || (action === 'delete' && deletes);
    const old = revises && !slot.adds ? this.#pickLive(time) : undefined;
    const revision = old && (action === 'delete' ? this.#delete(old, slot, time) : this.#update(old, slot, time));
    const draft = revision ?? this.#insert(slot, time);
    if (!draft) return undefined;
    this.#latest.set(draft.identity, draft);
    this.#greatestTime = Math.max(this.#greatestTime, draft.time);
    return draft;
  }

  get #watermark(): number {
    return this.#greatestTime - (this.#table.table.watermark?.delay ?? Number.POSITIVE_INFINITY);
  }

  #timeOf(slot: Slot): number {
    const { random, recipe } = this.#shop;
    const { name } = this.#table.table;
    if (!this.#late || !Number.isFinite(this.#watermark) || !random.oneIn(`${name} late`, 5)) return slot.time;
    const behind = random.deal(`${name} behind`, [0, recipe.tick, ...recipe.gaps]);
    return -roundUp(behind - this.#watermark, recipe.tick);
  }

  /** A key's versions come in strict time order. */
  #mayFollow(previous: Draft, time: number): boolean {
    return this.#table.key.length === 0 || !this.#table.clock || previous.time < time;
  }

  #pickLive(time: number): Draft | undefined {
    const { key, clock } = this.#table;
    // A change has a later time, so where that is in the key, it would be another row's.
    if (clock && key.includes(clock.index)) return undefined;
    const live = [...this.#latest.values()].filter((draft) => !draft.deletes && this.#mayFollow(draft, time));
    return live.length > 0 ? this.#shop.random.pick(live) : undefined;
  }

  #insert(slot: Slot, time: number): Draft | undefined {
    const { key, table, updates } = this.#table;
    const { random } = this.#shop;
    const copy = slot.family.row !== undefined && random.oneIn(`${table.name} copy`, 3);
    // A twin shares most of its sibling's keys and labels. A copy shares its numbers too.
    const shares = ({ source, link }: ColumnRecipe): boolean =>
      source.kind !== 'unique' && !link && (copy || (source.kind !== 'range' && random.below(4) > 0));
    const row = this.#rows.make(slot, time, slot.family.row, shares);
    if (!row) return undefined;
    slot.family.row ??= row;
    const identity = key.length > 0 ? rowKey(pick(row, key)) : this.#newIdentity();
    const previous = this.#latest.get(identity);
    if (previous && (!this.#mayFollow(previous, time) || (!previous.deletes && !updates))) return undefined;
    return { slot, time, identity, row, deletes: false };
  }

  #update(old: Draft, slot: Slot, time: number): Draft | undefined {
    const { key } = this.#table;
    const keeps = ({ source, link }: ColumnRecipe, index: number): boolean => {
      if (key.includes(index) || link?.unique) return true;
      if (source.kind === 'unique') return key.length === 0;
      return source.kind !== 'offset' && this.#shop.random.below(3) === 0;
    };
    const row = this.#rows.make(slot, time, old.row, keeps);
    return row && { slot, time, identity: old.identity, row, deletes: false };
  }

  #delete(old: Draft, slot: Slot, time: number): Draft | undefined {
    const { key, clock, table } = this.#table;
    // In a versioned table a delete has a time of its own. Elsewhere it repeats the row, which must not be late by now.
    const versioned = clock && table.watermark && key.length > 0;
    if (!versioned && old.time <= this.#watermark) return undefined;
    const row: Row = versioned ? old.row.with(clock.index, clock.write(time)) : old.row;
    return { slot, time: versioned ? time : old.time, identity: old.identity, row, deletes: true };
  }

  #newIdentity(): string {
    const { ids } = this.#shop;
    const { name } = this.#table.table;
    ids.set(name, (ids.get(name) ?? 0) + 1);
    return `${ids.get(name)}`;
  }
}
