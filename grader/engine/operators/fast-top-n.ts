import { total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { type RankedRow, type Ranking, TopN } from './top-n.ts';

interface Partition {
  readonly ranking: Ranking;
  /** Empty where the input only appends. */
  readonly byUpsertKey: Map<Key, RankedRow>;
  cachedAt: number;
}

/** Top-N where no row is retracted, and an update only improves a row. So a row that drops out can be forgotten. */
export class FastTopN extends TopN {
  readonly #upsertKeyOf =
    this.node.strategy.kind === 'update-fast' ? keySelector(this.node.strategy.upsertKey) : undefined;
  readonly #partitions = new KeyedState<Partition>(this.clock, this.node.ttl);

  push(_kind: RowKind, row: Row): void {
    const key = this.keyOf(row);
    const partition = this.#load(key);
    const { ranking, byUpsertKey } = partition;
    const old = this.#upsertKeyOf && byUpsertKey.get(this.#upsertKeyOf(row));
    const worst = ranking.size >= this.node.last ? ranking.at(ranking.size - 1) : undefined;
    if (!old && worst && this.compare(row, worst.row) >= 0) return;
    this.#partitions.written(key);
    if (old) {
      this.#update(partition, old, row);
    } else {
      this.emitEntry(ranking, row, this.#add(partition, row));
      this.#trim(partition);
    }
  }

  override stateSizes(): StateSizes {
    return { 'the top rows of each key': total(this.#partitions.values(), ({ ranking }) => ranking.size) };
  }

  override *held(): Iterable<Held> {
    yield* this.heldRankings('the top rows of each key', this.#partitions);
  }

  /** Flink works on a cached copy, which lives one TTL. Only when it reads the state again do expired rows go. */
  #load(key: Key): Partition {
    const { now } = this.clock;
    let partition = this.#partitions.get(key);
    if (partition && (this.node.ttl === 0 || now < partition.cachedAt + this.node.ttl)) return partition;
    partition ??= { ranking: this.newRanking(), byUpsertKey: new Map(), cachedAt: now };
    partition.cachedAt = now;
    this.#partitions.set(key, partition);
    for (const ranked of [...partition.ranking]) {
      if (this.hasExpired(ranked)) this.#remove(partition, partition.ranking.countBelow(ranked));
    }
    return partition;
  }

  /** Where it tracks ranks, Flink also keeps the first row past the last rank, and those that tie with it. */
  #trim(partition: Partition): void {
    const { ranking } = partition;
    const spare = this.tracksRanks ? ranking.at(this.node.last) : undefined;
    const kept = spare ? ranking.countUpTo({ ...spare, arrival: Number.POSITIVE_INFINITY }) : this.node.last;
    while (ranking.size > kept) this.#remove(partition, ranking.size - 1);
  }

  #update(partition: Partition, old: RankedRow, row: Row): void {
    const before = old.row;
    const from = partition.ranking.countBelow(old);
    let to = from;
    if (this.compare(row, before) === 0) {
      old.row = row;
      old.stamp.writtenAt = this.clock.now;
    } else {
      this.#remove(partition, from);
      to = this.#add(partition, row);
    }
    if (this.tracksRanks) this.#emitMove(partition.ranking, before, from, row, to);
    else this.emitUpdate(before, row);
  }

  /** The row leaves its old rank just before it takes the new one, so that the result never holds it twice. */
  #emitMove(ranking: Ranking, before: Row, from: number, after: Row, to: number): void {
    const emitAt = (kind: RowKind, index: number, rankIndex: number): void => {
      const row = this.rowAt(ranking, index);
      if (row) this.emitRanked(kind, row, rankIndex);
    };
    if (to < from) emitAt('-U', to + 1, to);
    this.emitRanked('-U', before, from);
    for (let i = from; i < to; i++) {
      emitAt('-U', i, i + 1);
      emitAt('+U', i, i);
    }
    this.emitRanked('+U', after, to);
    for (let i = to + 1; i <= from; i++) {
      if (i < from) emitAt('-U', i + 1, i);
      emitAt('+U', i, i);
    }
  }

  #add({ ranking, byUpsertKey }: Partition, row: Row): number {
    const ranked = this.ranked(ranking, row, !this.#upsertKeyOf);
    if (this.#upsertKeyOf) byUpsertKey.set(this.#upsertKeyOf(row), ranked);
    return ranking.add(ranked);
  }

  #remove({ ranking, byUpsertKey }: Partition, index: number): void {
    const { row } = ranking.removeAt(index);
    if (this.#upsertKeyOf) byUpsertKey.delete(this.#upsertKeyOf(row));
  }
}
