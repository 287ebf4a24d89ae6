import { total } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import { type Row, sameRow } from '../../model/values.ts';
import type { OverAggregateNode } from '../../sql/plan/nodes/over-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import type { Held } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { concat, keySelector, rowComparator } from '../runtime/rows.ts';
import { SortedList } from '../runtime/sorted-list.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { overAggregates } from './over-aggregates.ts';

/** Rows with the same frame: in a RANGE those that tie, and in ROWS each on its own. */
interface Peers {
  readonly sortBy: Row;
  readonly rows: Row[];
  values: Row;
}

interface Partition {
  readonly groups: SortedList<Peers, Row>;
  /** Over all the rows, so that one which arrives in order costs no scan. */
  totals: Aggregates;
}

/** OVER by a column that is no time attribute: a row that arrives or leaves revises those sorted after it. */
export class SortedOver extends Operator<OverAggregateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #compare = rowComparator([this.node.order]);
  readonly #newAggregates = overAggregates(this.node, this.compiler);
  readonly #partitions = new KeyedState<Partition>(this.clock, this.node.ttl);

  push(kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const partition = this.#partitions.get(key) ?? {
      groups: new SortedList(({ sortBy }: Peers) => sortBy, this.#compare),
      totals: this.#newAggregates(),
    };
    if (adds(kind)) this.#add(partition, kind, row);
    else this.#retract(partition, row);
    if (partition.groups.size > 0) this.#partitions.set(key, partition);
    else this.#partitions.delete(key);
  }

  override stateSizes(): StateSizes {
    const rowsOf = ({ groups }: Partition): number => total(groups, ({ rows }) => rows.length);
    return { 'every row of each key': total(this.#partitions.values(), rowsOf) };
  }

  override *held(): Iterable<Held> {
    for (const { key, value, expires } of this.#partitions.entries()) {
      for (const { rows } of value.groups) {
        for (const row of rows) yield { state: 'every row of each key', key, value: this.words(row), expires };
      }
    }
  }

  #add(partition: Partition, kind: RowKind, row: Row): void {
    const { groups } = partition;
    const tied = this.node.frame.unit === 'range' ? groups.find(row) : undefined;
    const peers = tied ?? { sortBy: row, rows: [], values: [] };
    const index = tied ? groups.countBelow(row) : groups.add(peers);
    if (index < groups.size - 1) partition.totals = this.#totalOf(partition, index + 1);
    partition.totals.add(row);
    this.#revise(peers, partition.totals.after([]));
    peers.rows.push(row);
    this.emit(kind, concat(row, peers.values));
    this.#reviseFrom(partition, index + 1);
  }

  #retract(partition: Partition, row: Row): void {
    const { groups } = partition;
    for (let index = groups.countBelow(row); index < groups.countUpTo(row); index++) {
      const peers = groups.at(index);
      const position = peers?.rows.findIndex((other) => sameRow(other, row)) ?? -1;
      if (!peers || position === -1) continue;
      peers.rows.splice(position, 1);
      partition.totals = this.#totalOf(partition, index + 1);
      this.#revise(peers, partition.totals.after([]), { position, row });
      if (peers.rows.length === 0) groups.removeAt(index);
      this.#reviseFrom(partition, peers.rows.length === 0 ? index : index + 1);
      return;
    }
  }

  /** Over the first `count` groups. */
  #totalOf({ groups }: Partition, count: number): Aggregates {
    const totals = this.#newAggregates();
    for (let i = 0; i < count; i++) this.#addAll(totals, groups.at(i)?.rows ?? []);
    return totals;
  }

  #reviseFrom({ groups, totals }: Partition, from: number): void {
    for (let i = from, peers = groups.at(i); peers; peers = groups.at(++i)) {
      this.#addAll(totals, peers.rows);
      this.#revise(peers, totals.after([]));
    }
  }

  #addAll(totals: Aggregates, rows: readonly Row[]): void {
    for (const row of rows) {
      this.meter.step();
      totals.add(row);
    }
  }

  /** A row that leaves is deleted in its old place among its peers. */
  #revise(peers: Peers, values: Row, leaving?: { position: number; row: Row }): void {
    const changed = !sameRow(peers.values, values);
    for (let i = 0; i <= peers.rows.length; i++) {
      if (leaving?.position === i) this.emit('-D', concat(leaving.row, peers.values));
      const row = peers.rows[i];
      if (row && changed) this.emitUpdate(concat(row, peers.values), concat(row, values));
    }
    peers.values = values;
  }
}
