import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { WindowJoinNode } from '../../sql/plan/nodes/window-join.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { timeAt } from '../runtime/rows.ts';
import type { KeyedWindow } from '../runtime/window-timers.ts';
import { isClosed, WindowState } from '../runtime/windows.ts';
import { Join, LEFT, RIGHT } from './join.ts';

interface Contents extends KeyedWindow {
  readonly left: Row[];
  readonly right: Row[];
}

/** Collects both sides' rows for each key and window, and joins them when the window closes. */
export class WindowJoin extends Join<WindowJoinNode> {
  readonly #windows = new WindowState<Contents>();
  readonly #timers = this.timers<Contents>(true, ({ end, key, left, right }) => {
    this.#windows.take(end, key);
    const { joinType } = this.node;
    if (joinType === 'semi' || joinType === 'anti') this.#filter(left, right);
    else if (joinType === 'right') this.#join(right, RIGHT, left);
    else this.#join(left, LEFT, right);
  });

  push(_kind: RowKind, row: Row, side: number): void {
    const end = timeAt(row, side === LEFT ? this.node.leftWindowEnd : this.node.rightWindowEnd);
    if (isClosed(end, this.watermark)) {
      this.dropLate(row, side);
      return;
    }
    const key = this.keyOf(row, side);
    let contents = this.#windows.get(end, key);
    if (!contents) {
      contents = { end, key, left: [], right: [] };
      this.#windows.set(end, key, contents);
      this.#timers.add(end - 1, contents);
    }
    (side === LEFT ? contents.left : contents.right).push(row);
  }

  override stateSizes(): StateSizes {
    const rows = this.#windows.size(({ left, right }) => left.length + right.length);
    return { 'rows of open windows': rows, timers: this.#timers.size };
  }

  override *held(): Iterable<Held> {
    for (const { end, key, value } of this.#windows.entries()) {
      for (const [side, rows] of [value.left, value.right].entries()) {
        for (const row of rows) yield waitingRow(`rows of ${this.nameOf(side)}`, key, this.words(row, side), end - 1);
      }
    }
  }

  #filter(left: readonly Row[], right: readonly Row[]): void {
    for (const row of left) {
      const matched = this.canMatch(row, LEFT) && right.some((other) => this.pair(row, LEFT, other));
      if (matched === (this.node.joinType === 'semi')) this.emit('+I', row);
    }
  }

  #join(rows: readonly Row[], side: number, others: readonly Row[]): void {
    const matchedOthers = new Set<Row>();
    for (const row of rows) {
      let matched = false;
      for (const other of this.canMatch(row, side) ? others : []) {
        const joined = this.pair(row, side, other);
        if (!joined) continue;
        matched = true;
        matchedOthers.add(other);
        this.emit('+I', joined);
      }
      if (!matched && this.isOuter(side)) this.emit('+I', this.padded(row, side));
    }
    if (!this.isOuter(1 - side)) return;
    for (const other of others) if (!matchedOthers.has(other)) this.emit('+I', this.padded(other, 1 - side));
  }
}
