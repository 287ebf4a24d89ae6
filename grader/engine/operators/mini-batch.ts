// Under mini-batch, these operators hold their input back until the batch ends, and then emit only what it comes to.

import { at } from '../../model/arrays.ts';
import type { Change, RowKind } from '../../model/change.ts';
import { adds } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import { inputsOf } from '../../sql/plan/node.ts';
import { sideKey } from '../../sql/plan/nodes/joining.ts';
import { Batch, inGroups } from '../runtime/batch.ts';
import { Deduplicate } from './deduplicate.ts';
import { GroupAggregate } from './group-aggregate.ts';
import { LEFT, RIGHT } from './join.ts';
import { RegularJoin } from './regular-join.ts';

/** Applies all of a group's changes, and then revises its result once. */
export class BatchedGroupAggregate extends GroupAggregate {
  readonly #batch = new Batch<Change>(this.clock, this.node.batchSize, (changes) => {
    for (const group of inGroups(changes, this.node.keys, this.inputColumns())) this.applyTogether(group);
  });

  override push(kind: RowKind, row: Row): void {
    this.#batch.add({ kind, row });
  }

  protected override beforeTimers(): void {
    this.#batch.flush();
  }
}

/** In processing time, only the last row of a key in each batch counts. */
export class BatchedLastRow extends Deduplicate {
  readonly #batch = new Batch<Change>(this.clock, this.node.batchSize, (changes) => {
    for (const group of inGroups(changes, this.node.keys, this.inputColumns()))
      super.push('+I', at(group, group.length - 1).row);
  });

  override push(kind: RowKind, row: Row): void {
    this.#batch.add({ kind, row });
  }

  protected override beforeTimers(): void {
    this.#batch.flush();
  }
}

/** Drops the changes of a batch that undo each other. A row that is only replaced does not bring its match's padding back. */
export class BatchedJoin extends RegularJoin {
  readonly #batch = new Batch<Change & { readonly side: number }>(this.clock, this.node.batchSize, (changes) => {
    for (const side of this.node.joinType === 'right' ? [LEFT, RIGHT] : [RIGHT, LEFT])
      this.#joinAll(
        changes.filter((change) => change.side === side),
        side,
      );
  });

  override push(kind: RowKind, row: Row, side: number): void {
    this.#batch.add({ kind, row, side });
  }

  override advance(watermark: number, input: number): void {
    this.#batch.flush();
    super.advance(watermark, input);
  }

  #joinAll(changes: readonly Change[], side: number): void {
    const { uniqueKey } = at(this.node.sides, side);
    const columns = this.inputColumns(side);
    const { update, updateBefore } = at(inputsOf(this.node), side).emits;
    for (const ofKey of inGroups(changes, sideKey(this.node, side === LEFT ? 'left' : 'right'), columns)) {
      for (const ofRow of inGroups(ofKey, uniqueKey ?? [...columns.keys()], columns)) {
        const left = uniqueKey ? lastChanges(ofRow, update && !updateBefore) : uncancelled(ofRow);
        // With a further condition, the new row may match other rows than the old one did.
        this.keepsPadding = !(uniqueKey && left.length === 2 && !this.node.condition);
        for (const { kind, row } of left) super.push(kind, row, side);
      }
    }
    this.keepsPadding = true;
  }
}

/** Of one unique key's changes: at most a retraction, and then an addition. */
function lastChanges(changes: readonly Change[], isUpsert: boolean): Change[] {
  const left: Change[] = [];
  for (const change of changes) {
    const last = left.at(-1);
    if (last && (adds(last.kind) || !adds(change.kind))) left.pop();
    // Flink would also cancel the delete of a row that was only updated in this batch, and so keep its old version.
    const cancels = last && adds(last.kind) && !adds(change.kind) && !(isUpsert && last.kind === '+U');
    if (!cancels) left.push(change);
  }
  return left;
}

/** Of the changes to equal rows. */
function uncancelled(changes: readonly Change[]): Change[] {
  const left: Change[] = [];
  for (const change of changes) {
    const last = left.at(-1);
    if (last && adds(last.kind) !== adds(change.kind)) left.pop();
    else left.push(change);
  }
  return left;
}
