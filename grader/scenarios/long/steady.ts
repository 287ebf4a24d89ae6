import { Random } from '../../model/random.ts';
import type { InputEvent } from '../../model/table.ts';
import { rowKey } from '../../model/values.ts';
import { type Recipe, roundUp } from '../generate/recipe.ts';
import { periodLength, Stream, shareOf } from '../generate/stream.ts';
import { LATEST } from '../search/time-probes.ts';
import type { World } from '../search/world.ts';
import { strideOf, waitsOf } from './rounds.ts';

export interface Shape {
  /** For a finding: the words that follow "a stream". The usual stream has none. */
  readonly words: string;
  readonly recipe: Recipe;
  /** In each round. */
  readonly rows: number;
  /** Whether each round follows the last with no quiet time between them. */
  readonly unbroken?: boolean;
}

/**
 * Repeats one round of events, with later times and new ids, for as long as it is asked to. Bounded state therefore
 * comes to repeat as well, and the least leak stands out.
 */
export class SteadyStream {
  readonly shape: Shape;
  /** How much later each round is than the one before. */
  readonly stride: number;
  /** Past this many, its times would leave the years that a timestamp can hold. */
  readonly mostRounds: number;
  readonly #stream: Stream;
  readonly #length: number;
  readonly #waits: readonly number[];
  readonly #seed: number;
  readonly #variety: Random;
  readonly #ends: number[] = [];
  #rarest: number | undefined;

  constructor(world: World, shape: Shape, seed: number) {
    const { recipe, rows, unbroken } = shape;
    const gap = Math.max(...recipe.gaps);
    this.shape = shape;
    this.#length = unbroken ? roundUp(Math.max(gap, 2 * rows * recipe.tick), gap) : periodLength(recipe, gap, rows);
    this.stride = unbroken ? roundUp(this.#length + spillOf(recipe, rows), gap) : strideOf(recipe, this.#length, rows);
    this.mostRounds = Math.floor((LATEST - recipe.start) / this.stride);
    this.#stream = new Stream(recipe);
    this.#waits = waitsOf(world, recipe);
    this.#seed = seed;
    this.#variety = new Random(`${seed} variety`);
  }

  /** The first rounds, and how many events there are after each. */
  take(rounds: number): { events: InputEvent[]; ends: number[] } {
    while (this.#ends.length < rounds) this.#addRound();
    return { events: this.#stream.events.slice(0, this.#ends[rounds - 1]), ends: this.#ends.slice(0, rounds) };
  }

  /** How many rows a round gives its rarest key, at least 1. An answer that counts for each key takes that long. */
  get rarest(): number {
    this.#rarest ??= this.#countRarest();
    return this.#rarest;
  }

  #countRarest(): number {
    const counts = new Map<string, number>();
    for (const event of this.take(1).events) {
      if (event.type !== 'row') continue;
      const table = this.shape.recipe.tables.find((recipe) => recipe.table.name === event.table);
      const keys = table?.columns.flatMap(({ source }, i) =>
        /values|reference/.test(source.kind) ? [event.row[i] ?? null] : [],
      );
      const key = rowKey([event.table, ...(keys ?? [])]);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return Math.min(this.shape.rows, ...counts.values());
  }

  #addRound(): void {
    const { recipe, rows, unbroken } = this.shape;
    const [unit] = this.#waits;
    if (unit && this.#ends.length > 0) this.#stream.wait(Math.max(unit, this.stride - this.#length), unit);
    this.#stream.add({
      period: { start: roundUp(recipe.start, recipe.tick) + this.#ends.length * this.stride, length: this.#length },
      random: new Random(`${this.#seed} steady`),
      variety: this.#variety,
      rows: shareOf(recipe, rows),
      lag: () => 0,
      waits: this.#waits,
      late: false,
      crowded: unbroken,
    });
    this.#ends.push(this.#stream.events.length);
  }
}

/** Rows that may not tie are moved on a tick each, perhaps past the end of their period. */
function spillOf({ tables, tick }: Recipe, rows: number): number {
  return tables.some(({ ties, key }) => !ties || key.length > 0) ? tables.length * rows * tick : 0;
}
