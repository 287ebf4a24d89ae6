import type { Row } from '../../model/values.ts';
import type { RegularJoinNode } from '../../sql/plan/nodes/regular-join.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import type { Key } from '../runtime/rows.ts';
import { Join, LEFT, RIGHT } from './join.ts';
import { JoinState, type StoredRow } from './join-state.ts';

/** A join with no time bound, which keeps the rows of both sides. */
export abstract class UnboundedJoin extends Join<RegularJoinNode> {
  readonly #left = new JoinState(this.clock, this.node.left.columns, this.node.sides[LEFT]);
  readonly #right = new JoinState(this.clock, this.node.right.columns, this.node.sides[RIGHT]);

  override stateSizes(): StateSizes {
    const [left, right] = [this.nameOf(LEFT), this.nameOf(RIGHT)];
    if (left === right) return { [`rows of ${left}`]: this.#left.size + this.#right.size };
    return { [`rows of ${left}`]: this.#left.size, [`rows of ${right}`]: this.#right.size };
  }

  override *held(): Iterable<Held> {
    for (const side of [LEFT, RIGHT]) {
      const state = `rows of ${this.nameOf(side)}`;
      for (const { key, row, expires } of this.stateOf(side).entries())
        yield { state, key, value: this.words(row, side), expires };
    }
  }

  protected stateOf(side: number): JoinState {
    return side === LEFT ? this.#left : this.#right;
  }

  protected store(key: Key, row: Row, side: number, matches: number): void {
    this.meter.store(row);
    this.stateOf(side).add(key, row, matches);
  }

  /** The other side's rows that have this row's key. */
  protected candidates(key: Key, row: Row, side: number): Iterable<StoredRow> {
    return this.canMatch(row, side) ? this.stateOf(1 - side).rowsOf(key) : [];
  }

  /**
   * The row that an upsert replaces, on a side that sends no `-U`. Flink overlooks it: it counts the matches of both
   * versions, and leaves behind the pairs that only the old one made. We emit the right changelog instead.
   */
  protected replacedBy(key: Key, row: Row, side: number): StoredRow | undefined {
    const { update, updateBefore } = (side === LEFT ? this.node.left : this.node.right).emits;
    return update && !updateBefore ? this.stateOf(side).versionOf(key, row) : undefined;
  }
}
