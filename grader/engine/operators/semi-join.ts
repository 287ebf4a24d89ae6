import { adds, type RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import { LEFT, RIGHT } from './join.ts';
import type { StoredRow } from './join-state.ts';
import { UnboundedJoin } from './unbounded-join.ts';

/** Emits a left row for as long as it has a match (semi), or has none (anti). */
export class SemiJoin extends UnboundedJoin {
  readonly #isAnti = this.node.joinType === 'anti';

  push(kind: RowKind, row: Row, side: number): void {
    if (side === LEFT) this.#pushLeft(kind, row);
    else this.#pushRight(kind, row);
  }

  #pushLeft(kind: RowKind, row: Row): void {
    const key = this.keyOf(row, LEFT);
    const replaced = adds(kind) ? this.replacedBy(key, row, LEFT) : undefined;
    let matches = 0;
    for (const other of this.candidates(key, row, LEFT)) if (this.pair(row, LEFT, other.row)) matches += other.copies;
    if (this.#passes(matches)) this.emit(kind, row);
    else if (replaced && this.#passes(replaced.matches)) this.emit('-D', replaced.row);
    if (adds(kind)) this.store(key, row, LEFT, matches);
    else this.stateOf(LEFT).retract(key, row);
  }

  #pushRight(kind: RowKind, row: Row): void {
    const key = this.keyOf(row, RIGHT);
    const replaced = adds(kind) ? this.replacedBy(key, row, RIGHT) : undefined;
    for (const left of this.candidates(key, row, RIGHT)) {
      const matchedBefore = replaced && this.pair(replaced.row, RIGHT, left.row);
      if (this.pair(row, RIGHT, left.row)) this.#count(left, matchedBefore ? 0 : adds(kind) ? 1 : -1, kind);
      else if (matchedBefore) this.#count(left, -1, '-D');
    }
    if (adds(kind)) this.store(key, row, RIGHT, 0);
    else this.stateOf(RIGHT).retract(key, row);
  }

  #count(left: StoredRow, change: number, cause: RowKind): void {
    if (change !== 0 && left.matches === (change > 0 ? 0 : 1)) {
      const kind = this.#isAnti ? (change > 0 ? '-D' : '+I') : cause;
      for (let copy = 0; copy < left.copies; copy++) this.emit(kind, left.row);
    }
    this.stateOf(LEFT).setMatches(left, left.matches + change);
  }

  #passes(matches: number): boolean {
    return matches > 0 !== this.#isAnti;
  }
}
