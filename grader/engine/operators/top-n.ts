import { bigintOf } from '../../model/bigint.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import { isInsertOnly } from '../../sql/plan/node.ts';
import type { LimitNode } from '../../sql/plan/nodes/limit.ts';
import type { TopNNode } from '../../sql/plan/nodes/top-n.ts';
import type { Held } from '../runtime/held.ts';
import { Operator } from '../runtime/operator.ts';
import { concat, keySelector, rowComparator } from '../runtime/rows.ts';
import { SortedList } from '../runtime/sorted-list.ts';
import type { KeyedState } from '../runtime/ttl.ts';

/** LIMIT is a Top-N in which all rows tie. */
export function limitAsTopN(node: LimitNode): TopNNode {
  const strategy = { kind: isInsertOnly(node.input) ? 'append-fast' : 'retract' } as const;
  return { ...node, kind: 'top-n', isSort: true, keys: [], order: [], emitsRank: false, strategy };
}

/** When some rows were last written, for their TTL. */
export interface Stamp {
  writtenAt: number;
}

export interface RankedRow {
  row: Row;
  readonly arrival: number;
  readonly stamp: Stamp;
}

/** One partition's rows, best first. Ties go by arrival. */
export type Ranking = SortedList<RankedRow, RankedRow>;

/** What the kinds of Top-N share. An `index` is a rank less one. */
export abstract class TopN extends Operator<TopNNode> {
  protected readonly keyOf = keySelector(this.node.keys);
  protected readonly compare = rowComparator(this.node.order);
  /** Whether a row that only moves must be revised: its rank is shown, or decides where an offset cuts. */
  protected readonly tracksRanks = this.node.emitsRank || this.node.first > 1;
  readonly #compareRanked = (a: RankedRow, b: RankedRow): number => this.compare(a.row, b.row) || a.arrival - b.arrival;
  #arrivals = 0;

  protected newRanking(): Ranking {
    return new SortedList(itself, this.#compareRanked);
  }

  /** Rows that tie are one entry of Flink's state: where `sharesStamp`, a new one prolongs the others. */
  protected ranked(ranking: Ranking, row: Row, sharesStamp: boolean): RankedRow {
    const ranked = { row, arrival: this.#arrivals++, stamp: { writtenAt: this.clock.now } };
    const previous = sharesStamp && this.node.ttl > 0 ? ranking.at(ranking.countBelow(ranked) - 1) : undefined;
    if (!previous || this.hasExpired(previous) || this.compare(previous.row, row) !== 0) return ranked;
    previous.stamp.writtenAt = this.clock.now;
    return { ...ranked, stamp: previous.stamp };
  }

  protected hasExpired({ stamp }: RankedRow): boolean {
    return this.node.ttl > 0 && stamp.writtenAt + this.node.ttl <= this.clock.now;
  }

  protected *heldRankings(state: string, partitions: KeyedState<{ readonly ranking: Ranking }>): Iterable<Held> {
    for (const { key, value, expires } of partitions.entries()) {
      for (const ranked of value.ranking) {
        yield { state, key, value: this.words(ranked.row), expires: expires && this.expiryOf(ranked, expires) };
      }
    }
  }

  /** When a row is last able to show, in a partition that expires at `latest`. */
  protected expiryOf(_row: RankedRow, latest: number): number {
    return latest;
  }

  /** Emits what a new row at `index` does to the result. */
  protected emitEntry(ranking: Ranking, row: Row, index: number): void {
    if (index >= this.node.last) return;
    if (!this.tracksRanks) {
      const dropped = this.rowAt(ranking, this.node.last);
      if (dropped) this.emit('-D', dropped);
      this.emit('+I', row);
      return;
    }
    let current = row;
    for (let i = index; i < this.node.last; i++) {
      const next = this.rowAt(ranking, i + 1);
      if (next) this.emitRanked('-U', next, i);
      this.emitRanked(next ? '+U' : '+I', current, i);
      if (!next) return;
      current = next;
    }
  }

  protected rowAt(ranking: Ranking, index: number): Row | undefined {
    return ranking.at(index)?.row;
  }

  /** Emits the change if the rank is in range, and the kind is needed. */
  protected emitRanked(kind: RowKind, row: Row, index: number): void {
    const { first, last, emits, emitsRank } = this.node;
    if (index < first - 1 || index >= last || (kind === '-U' && !emits.updateBefore)) this.meter.step();
    else this.emit(kind, emitsRank ? concat(row, [bigintOf(index + 1)]) : row);
  }
}

function itself(ranked: RankedRow): RankedRow {
  return ranked;
}
