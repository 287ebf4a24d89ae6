import type { RowKind } from '../../model/change.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { Row } from '../../model/values.ts';
import type { SinkNode } from '../../sql/plan/nodes/sink.ts';
import { Operator } from '../runtime/operator.ts';

/** Enforces NOT NULL. */
export class Sink extends Operator<SinkNode> {
  readonly #required = this.node.columns.flatMap(({ name, type }, index) => (type.nullable ? [] : [{ name, index }]));

  push(kind: RowKind, row: Row): void {
    for (const { name, index } of this.#required) {
      if (row[index] !== null) continue;
      if (this.node.dropsNulls) return;
      throw new InvalidSubmission(
        'runtime-error',
        `The query wrote NULL to the column ${name}, which is NOT NULL (as every column of a PRIMARY KEY is), and ` +
          'that fails the job on Flink. Leave such rows out with WHERE, or give them a value with COALESCE.',
        this.node.place,
      );
    }
    this.write(kind, row);
  }

  protected write(kind: RowKind, row: Row): void {
    this.emit(kind, row);
  }
}
