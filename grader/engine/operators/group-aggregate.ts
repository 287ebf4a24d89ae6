import { at, total } from '../../model/arrays.ts';
import type { Change } from '../../model/change.ts';
import { adds, type RowKind } from '../../model/change.ts';
import { pick, type Row, sameRow } from '../../model/values.ts';
import type { GroupAggregateNode } from '../../sql/plan/nodes/group-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import { type Held, namedValues } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { groupAggregates } from './group-accumulators.ts';

interface Group {
  readonly keys: Row;
  readonly aggregates: Aggregates;
  result: Row;
}

/** GROUP BY with no window: each row revises its group's result. */
export class GroupAggregate extends Operator<GroupAggregateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #newAggregates = groupAggregates(this.node, this.compiler, this.clock);
  readonly #groups = new KeyedState<Group>(this.clock, this.node.ttl);

  push(kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const group = this.#groups.get(key);
    if (group) {
      group.aggregates.apply(kind, row);
      this.#revise(key, group);
    } else if (adds(kind)) {
      const aggregates = this.#newAggregates();
      aggregates.add(row);
      this.#open(key, row, aggregates);
    }
  }

  override stateSizes(): StateSizes {
    return { groups: total(this.#groups.values(), ({ aggregates }) => aggregates.size) };
  }

  override *held(): Iterable<Held> {
    const results = this.node.columns.slice(this.node.keys.length);
    for (const { key, value, expires } of this.#groups.entries()) {
      yield {
        state: 'groups',
        key,
        value: () => namedValues(value.result.slice(value.keys.length), results) || 'seen',
        expires,
      };
    }
  }

  /** Some changes of one group, as one revision. */
  protected applyTogether(changes: readonly Change[]): void {
    const { row } = at(changes, 0);
    const key = this.#keyOf(row);
    const group = this.#groups.get(key);
    const aggregates = group?.aggregates ?? this.#newAggregates();
    for (const change of changes)
      if (group || adds(change.kind) || aggregates.count > 0) aggregates.apply(change.kind, change.row);
    if (group) this.#revise(key, group);
    else if (aggregates.count > 0) this.#open(key, row, aggregates);
  }

  #open(key: Key, row: Row, aggregates: Aggregates): void {
    const keys = pick(row, this.node.keys);
    const result = aggregates.after(keys);
    this.#groups.set(key, { keys, aggregates, result });
    this.emit('+I', result);
  }

  #revise(key: Key, group: Group): void {
    const before = group.result;
    if (group.aggregates.count === 0) {
      this.#groups.delete(key);
      this.emit('-D', before);
      return;
    }
    this.#groups.written(key);
    group.result = group.aggregates.after(group.keys);
    // Under a TTL an unchanged result is sent again, to keep it alive downstream.
    if (this.node.ttl > 0 || !sameRow(before, group.result)) this.emitUpdate(before, group.result);
  }
}
