import { at } from '../../model/arrays.ts';
import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import { allOf } from '../../model/words.ts';
import { inputsOf } from '../../sql/plan/node.ts';
import type { PlanNode } from '../../sql/plan/plan.ts';
import { Operator } from '../runtime/operator.ts';
import { concat, type Key, keySelector, nulls } from '../runtime/rows.ts';

export const LEFT = 0;
export const RIGHT = 1;

type JoinNode = Extract<PlanNode, { left: PlanNode }>;

/** What the joins of two streams share. A `side` is `LEFT` or `RIGHT`. */
export abstract class Join<N extends JoinNode> extends Operator<N> {
  readonly #holds = this.compiler.predicate(this.node.condition);
  readonly #leftKeyOf = keySelector(this.node.keys.map(({ left }) => left));
  readonly #rightKeyOf = keySelector(this.node.keys.map(({ right }) => right));
  readonly #strictKeys = this.node.keys.filter(({ nullsMatch }) => !nullsMatch);
  readonly #leftNulls = nulls(this.node.left.columns.length);
  readonly #rightNulls = nulls(this.node.right.columns.length);

  override keyColumns(): readonly Column[] {
    return this.node.keys.map(({ left }) => at(this.node.left.columns, left));
  }

  protected keyOf(row: Row, side: number): Key {
    return side === LEFT ? this.#leftKeyOf(row) : this.#rightKeyOf(row);
  }

  /** False where a NULL in its key keeps the row from matching any other. */
  protected canMatch(row: Row, side: number): boolean {
    for (const { left, right } of this.#strictKeys) if (row[side === LEFT ? left : right] === null) return false;
    return true;
  }

  /** Two rows of the same key side by side, if they meet the join's condition. `side` is that of `row`. */
  protected pair(row: Row, side: number, other: Row): Row | undefined {
    const joined = side === LEFT ? concat(row, other) : concat(other, row);
    this.meter.handle(joined);
    return this.#holds(joined, this) ? joined : undefined;
  }

  /** Whether this side's rows are emitted even with no match. */
  protected isOuter(side: number): boolean {
    const { joinType } = this.node;
    return joinType === 'full' || joinType === (side === LEFT ? 'left' : 'right');
  }

  protected padded(row: Row, side: number): Row {
    return side === LEFT ? concat(row, this.#rightNulls) : concat(this.#leftNulls, row);
  }

  /** The tables behind one side, for the name of its state. */
  protected nameOf(side: number): string {
    const tables = new Set(tablesOf(side === LEFT ? this.node.left : this.node.right));
    return tables.size > 0 ? allOf([...tables]) : 'constants';
  }
}

function tablesOf(node: PlanNode): string[] {
  return node.kind === 'source' ? [node.table] : inputsOf(node).flatMap(tablesOf);
}
