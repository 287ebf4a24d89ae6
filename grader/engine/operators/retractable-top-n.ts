import { total } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import { type Row, rowKey } from '../../model/values.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { type RankedRow, type Ranking, TopN } from './top-n.ts';

interface Partition {
  readonly ranking: Ranking;
  /** The copies of each row, oldest first. */
  readonly copies: Map<string, RankedRow[]>;
}

/** Top-N over any changelog. It keeps every row, since a retraction can bring any of them into the result. */
export class RetractableTopN extends TopN {
  readonly #partitions = new KeyedState<Partition>(this.clock, this.node.ttl);

  push(kind: RowKind, row: Row): void {
    const key = this.keyOf(row);
    const partition = this.#partitions.get(key) ?? { ranking: this.newRanking(), copies: new Map() };
    if (adds(kind)) this.#add(partition, row);
    else this.#retract(partition, row);
    if (partition.ranking.size > 0) this.#partitions.set(key, partition);
    else this.#partitions.delete(key);
  }

  override stateSizes(): StateSizes {
    const liveRows = ({ ranking }: Partition): number => total(ranking, (row) => (this.hasExpired(row) ? 0 : 1));
    return { 'every row of each key': total(this.#partitions.values(), liveRows) };
  }

  override *held(): Iterable<Held> {
    yield* this.heldRankings('every row of each key', this.#partitions);
  }

  protected override expiryOf({ stamp }: RankedRow): number {
    return stamp.writtenAt + this.node.ttl;
  }

  /** As on Flink, an expired row keeps its rank until a change above it has to read it. */
  protected override rowAt(ranking: Ranking, index: number): Row | undefined {
    for (let ranked = ranking.at(index); ranked; ranked = ranking.at(index)) {
      if (!this.hasExpired(ranked)) return ranked.row;
      ranking.removeAt(index);
    }
    return undefined;
  }

  #add({ ranking, copies }: Partition, row: Row): void {
    this.meter.store(row);
    const ranked = this.ranked(ranking, row, true);
    const id = rowKey(row);
    const others = copies.get(id);
    if (others) others.push(ranked);
    else copies.set(id, [ranked]);
    const index = ranking.add(ranked);
    this.#dropExpiredBelow(ranking, index + 1);
    this.emitEntry(ranking, row, index);
  }

  #retract({ ranking, copies }: Partition, row: Row): void {
    const id = rowKey(row);
    const others = copies.get(id);
    const firstLive = others?.findIndex((copy) => !this.hasExpired(copy)) ?? -1;
    const [ranked] = others?.splice(Math.max(firstLive, 0), 1) ?? [];
    if (others?.length === 0) copies.delete(id);
    if (!ranked || ranking.find(ranked) !== ranked) return;
    const index = ranking.countBelow(ranked);
    ranking.removeAt(index);
    if (this.hasExpired(ranked)) return;
    ranked.stamp.writtenAt = this.clock.now;
    if (index < this.node.last) this.#emitExit(ranking, row, index);
  }

  #emitExit(ranking: Ranking, row: Row, index: number): void {
    if (!this.tracksRanks) {
      this.emit('-D', row);
      const entering = this.rowAt(ranking, this.node.last - 1);
      if (entering) this.emit('+I', entering);
      return;
    }
    let leaving = row;
    for (let i = index; i < this.node.last; i++) {
      const next = this.rowAt(ranking, i);
      this.emitRanked(next ? '-U' : '-D', leaving, i);
      if (!next) return;
      this.emitRanked('+U', next, i);
      leaving = next;
    }
  }

  #dropExpiredBelow(ranking: Ranking, from: number): void {
    if (this.node.ttl === 0) return;
    for (let i = from; i < this.node.last && this.rowAt(ranking, i); i++) this.meter.step();
  }
}
