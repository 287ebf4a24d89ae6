import type { RowKind } from '../model/change.ts';
import { FINAL_WATERMARK, type InputEvent, NO_WATERMARK, type Table } from '../model/table.ts';
import type { Row } from '../model/values.ts';
import { inputsOf, stateName } from '../sql/plan/node.ts';
import type { PlanNode } from '../sql/plan/plan.ts';
import { createOperator } from './operators/catalog.ts';
import { LookupJoin } from './operators/lookup-join.ts';
import { Source } from './operators/source.ts';
import type { Operator, Output, Receiver, Runtime } from './runtime/operator.ts';

/** The operators that one table's events go to. */
interface Readers {
  readonly sources: Source[];
  readonly lookups: LookupJoin[];
}

/** A plan's operators, wired together and with empty state. It serves one replay. */
export class Job {
  /** Of the tables that have one by now. It is replaced and never changed, so steps can share it. */
  watermarks: Readonly<Record<string, number>> = {};
  readonly #runtime: Runtime;
  readonly #operators: Operator[] = [];
  readonly #readers = new Map<string, Readers>();

  constructor(roots: readonly PlanNode[], runtime: Runtime, result: Receiver) {
    this.#runtime = runtime;
    for (const root of roots) this.#build(root, { receiver: result, input: 0 });
  }

  /** Constant rows come before any event. */
  start(): void {
    for (const operator of this.#operators) {
      if (operator.node.kind !== 'values') continue;
      for (const row of operator.node.rows) operator.push('+I', row, 0);
      operator.advance(FINAL_WATERMARK, 0);
    }
  }

  handle(event: InputEvent): void {
    if (event.type === 'row') this.#read(event.table, event.kind, event.row);
    else if (event.type === 'watermark') this.#advance(event.table, event.time);
    else this.#runtime.clock.wait(event.duration);
    this.#runtime.clock.endEvent();
  }

  /** As on Flink, the end of input fires no timer of processing time. */
  finish(tables: readonly Table[]): void {
    for (const { name } of tables) this.handle({ type: 'watermark', table: name, time: FINAL_WATERMARK });
  }

  /** By names such as `regular join (line 3): rows of orders`. */
  stateSizes(): Record<string, number> {
    const sizes: Record<string, number> = {};
    for (const operator of this.#operators) {
      for (const [what, size] of Object.entries(operator.stateSizes())) {
        const name = `${stateName(operator.node)}: ${what}`;
        sizes[name] = (sizes[name] ?? 0) + size;
      }
    }
    return sizes;
  }

  #build(node: PlanNode, output: Output): void {
    const operator = createOperator(node, this.#runtime, output);
    this.#operators.push(operator);
    if (operator instanceof Source) this.#readersOf(operator.node.table).sources.push(operator);
    if (operator instanceof LookupJoin) this.#readersOf(operator.node.table).lookups.push(operator);
    for (const [input, child] of inputsOf(node).entries()) this.#build(child, { receiver: operator, input });
  }

  #readersOf(table: string): Readers {
    let readers = this.#readers.get(table);
    if (!readers) {
      readers = { sources: [], lookups: [] };
      this.#readers.set(table, readers);
    }
    return readers;
  }

  #read(table: string, kind: RowKind, row: Row): void {
    const { sources, lookups } = this.#readersOf(table);
    for (const lookup of lookups) lookup.changeTable(kind, row);
    for (const source of sources) source.push(kind, row);
    for (const source of sources) source.advancePast(row);
    this.#noteWatermark(table, sources);
  }

  #advance(table: string, watermark: number): void {
    const { sources } = this.#readersOf(table);
    for (const source of sources) source.advance(watermark);
    this.#noteWatermark(table, sources);
  }

  #noteWatermark(table: string, sources: readonly Source[]): void {
    for (const { node, watermark } of sources) {
      if (!node.watermark || watermark === NO_WATERMARK || watermark === this.watermarks[table]) continue;
      const watermarks = { ...this.watermarks };
      watermarks[table] = watermark;
      this.watermarks = watermarks;
    }
  }
}
