import type { RowKind } from '../../model/change.ts';
import { partType } from '../../model/types.ts';
import type { Row, Value } from '../../model/values.ts';
import { isList } from '../../model/values.ts';
import type { UnnestNode } from '../../sql/plan/nodes/unnest.ts';
import { Operator } from '../runtime/operator.ts';
import { concat, nulls } from '../runtime/rows.ts';

/** Emits a change once for each item of its collection, under the same kind. It keeps nothing. */
export class Unnest extends Operator<UnnestNode> {
  readonly #collectionOf = this.compiler.evaluator(this.node.collection);
  readonly #keeps = this.compiler.predicate(this.node.condition);
  readonly #padding = nulls(this.node.columns.length - this.node.input.columns.length);

  push(kind: RowKind, row: Row): void {
    let [position, matched] = [0, false];
    for (const item of this.#itemsOf(this.#collectionOf(row, this))) {
      position++;
      this.meter.step();
      if (!item) continue;
      const joined = concat(row, this.node.ordinality ? [...item, position] : item);
      if (!this.#keeps(joined, this)) continue;
      matched = true;
      this.emit(kind, joined);
    }
    if (!matched && this.node.joinType === 'left') this.emit(kind, concat(row, this.#padding));
  }

  /** The columns of each item. An item that is a NULL ROW has none, and yields no row. */
  *#itemsOf(collection: Value): Iterable<Row | undefined> {
    const { type } = this.node.collection;
    const columnsOf = (item: Value): Row | undefined =>
      partType(type).kind !== 'ROW' ? [item] : isList(item) ? item : undefined;
    if (typeof collection !== 'object' || collection === null) return;
    if (isList(collection)) yield* collection.map(columnsOf);
    else if (type.kind === 'MAP') yield* collection.entries;
    else for (const [item, count] of collection.entries) for (let i = 0; i < Number(count); i++) yield columnsOf(item);
  }
}
