import { adds, type RowKind } from '../../model/change.ts';
import { type Row, sameRow } from '../../model/values.ts';
import type { LookupJoinNode } from '../../sql/plan/nodes/lookup-join.ts';
import { Operator } from '../runtime/operator.ts';
import { concat, type Key, keySelector, nulls } from '../runtime/rows.ts';

interface ExternalRow {
  /** A table lists its rows in the order of their insertion. */
  readonly position: number;
  readonly row: Row;
}

/** Joins each row to an external table as it is at that moment. The table is not the query's state. */
export class LookupJoin extends Operator<LookupJoinNode> {
  readonly #primaryKeyOf = keySelector(this.node.tableKey);
  readonly #lookupKeyOf = keySelector(this.node.keys.map(({ column }) => column));
  readonly #wantedValues = this.compiler.projection(this.node.keys.map(({ value }) => value));
  readonly #wantedKeyOf = keySelector(this.node.keys.map((_, index) => index));
  readonly #keeps = this.compiler.predicate(this.node.filter);
  readonly #project = this.compiler.projection(this.node.projection);
  readonly #holds = this.compiler.predicate(this.node.condition);
  readonly #padding = nulls(this.node.projection.length);
  readonly #table = new Map<Key, ExternalRow>();
  readonly #index = new Map<Key, Set<ExternalRow>>();
  #insertions = 0;

  push(kind: RowKind, row: Row): void {
    let matched = false;
    for (const { row: external } of this.#lookUp(this.#wantedValues(row, this))) {
      this.meter.handle(external);
      const joined = this.#keeps(external, this) && concat(row, this.#project(external, this));
      if (!joined || !this.#holds(joined, this)) continue;
      matched = true;
      this.emit(kind, joined);
    }
    if (!matched && this.node.joinType === 'left') this.emit(kind, concat(row, this.#padding));
  }

  /** Applies an event of the external table. It emits nothing. */
  changeTable(kind: RowKind, row: Row): void {
    const primaryKey = this.node.tableKey.length > 0 ? this.#primaryKeyOf(row) : this.#positionOf(kind, row);
    const before = this.#table.get(primaryKey);
    if (before) this.#index.get(this.#lookupKeyOf(before.row))?.delete(before);
    if (!adds(kind)) {
      this.#table.delete(primaryKey);
      return;
    }
    const external = { position: before?.position ?? this.#insertions++, row };
    const key = this.#lookupKeyOf(row);
    this.#table.set(primaryKey, external);
    this.#index.set(key, (this.#index.get(key) ?? new Set<ExternalRow>()).add(external));
  }

  /** In a table with no key, each row that is added is a new one, and a retraction names the oldest of its copies. */
  #positionOf(kind: RowKind, row: Row): number {
    const candidates = adds(kind) ? undefined : this.#index.get(this.#lookupKeyOf(row));
    for (const external of candidates ?? []) if (sameRow(external.row, row)) return external.position;
    return this.#insertions;
  }

  #lookUp(values: Row): Iterable<ExternalRow> {
    const found = values.includes(null) ? undefined : this.#index.get(this.#wantedKeyOf(values));
    return found && found.size > 1 ? [...found].sort((a, b) => a.position - b.position) : (found ?? []);
  }
}
