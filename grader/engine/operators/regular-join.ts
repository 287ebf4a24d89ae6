import { at } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { StoredRow } from './join-state.ts';
import { UnboundedJoin } from './unbounded-join.ts';

/** An inner or outer join. An outer side's row is padded with NULLs for as long as it has no match. */
export class RegularJoin extends UnboundedJoin {
  /** Whether a row of the other side is padded once its last match goes, and loses that padding to its first. */
  protected keepsPadding = true;

  push(kind: RowKind, row: Row, side: number): void {
    if (adds(kind)) this.#add(kind, row, side);
    else this.#retract(kind, row, side);
  }

  #add(kind: RowKind, row: Row, side: number): void {
    const key = this.keyOf(row, side);
    const replaced = this.replacedBy(key, row, side);
    // With at most one match, an outer row's new result takes the place of its old one under the same key.
    const overwrites = this.isOuter(side) && !this.isOuter(1 - side) && at(this.node.sides, 1 - side).joinKeyIsUnique;
    let matches = 0;
    for (const other of this.candidates(key, row, side)) {
      const joined = this.pair(row, side, other.row);
      const joinedBefore = replaced && this.pair(replaced.row, side, other.row);
      if (joined) {
        if (matches === 0 && replaced?.matches === 0 && this.isOuter(side) && !overwrites) {
          this.emit('-D', this.padded(replaced.row, side));
        }
        this.#addPair(this.node.joinType === 'inner' ? kind : '+I', joined, other, 1 - side, !joinedBefore);
        matches += other.copies;
      } else if (joinedBefore && !overwrites) {
        this.#retractPair('-D', joinedBefore, other, 1 - side);
      }
    }
    if (matches === 0 && this.isOuter(side)) this.emit('+I', this.padded(row, side));
    this.store(key, row, side, matches);
  }

  #retract(kind: RowKind, row: Row, side: number): void {
    const key = this.keyOf(row, side);
    this.stateOf(side).retract(key, row);
    let matched = false;
    for (const other of this.candidates(key, row, side)) {
      const joined = this.pair(row, side, other.row);
      if (!joined) continue;
      matched = true;
      this.#retractPair(this.isOuter(side) ? '-D' : kind, joined, other, 1 - side);
    }
    if (!matched && this.isOuter(side)) this.emit('-D', this.padded(row, side));
  }

  #addPair(kind: RowKind, joined: Row, other: StoredRow, otherSide: number, isNew: boolean): void {
    const outer = this.isOuter(otherSide);
    for (let copy = 0; copy < other.copies; copy++) {
      if (outer && other.matches === 0 && this.keepsPadding) this.emit('-D', this.padded(other.row, otherSide));
      this.emit(kind, joined);
    }
    if (outer) this.stateOf(otherSide).setMatches(other, other.matches + (isNew ? 1 : 0));
  }

  #retractPair(kind: RowKind, joined: Row, other: StoredRow, otherSide: number): void {
    const outer = this.isOuter(otherSide);
    for (let copy = 0; copy < other.copies; copy++) {
      this.emit(kind, joined);
      if (outer && other.matches === 1 && this.keepsPadding) this.emit('+I', this.padded(other.row, otherSide));
    }
    if (outer) this.stateOf(otherSide).setMatches(other, other.matches - 1);
  }
}
