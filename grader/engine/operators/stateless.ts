import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { CalcNode } from '../../sql/plan/nodes/calc.ts';
import type { DropUpdateBeforeNode } from '../../sql/plan/nodes/drop-update-before.ts';
import type { ExpandNode } from '../../sql/plan/nodes/expand.ts';
import type { ReplicateNode } from '../../sql/plan/nodes/replicate.ts';
import type { UnionNode } from '../../sql/plan/nodes/union.ts';
import type { ValuesNode } from '../../sql/plan/nodes/values.ts';
import { Operator } from '../runtime/operator.ts';

export class Calc extends Operator<CalcNode> {
  readonly #keeps = this.compiler.predicate(this.node.condition);
  readonly #project = this.compiler.projection(this.node.projection);

  push(kind: RowKind, row: Row): void {
    if (this.#keeps(row, this)) this.emit(kind, this.#project(row, this));
  }
}

/** A union, or constant rows. */
export class PassThrough extends Operator<UnionNode | ValuesNode> {
  push(kind: RowKind, row: Row): void {
    this.emit(kind, row);
  }
}

export class DropUpdateBefore extends Operator<DropUpdateBeforeNode> {
  push(kind: RowKind, row: Row): void {
    if (kind !== '-U') this.emit(kind, row);
  }
}

export class Expand extends Operator<ExpandNode> {
  readonly #projections = this.node.projections.map((projection) => this.compiler.projection(projection));

  push(kind: RowKind, row: Row): void {
    for (const project of this.#projections) this.emit(kind, project(row, this));
  }
}

export class Replicate extends Operator<ReplicateNode> {
  push(kind: RowKind, row: Row): void {
    for (let left = Number(row[this.node.count]); left > 0; left--) this.emit(kind, row);
  }
}
