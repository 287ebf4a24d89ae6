import { adds, type RowKind } from '../../model/change.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import type { Row } from '../../model/values.ts';
import type { SourceNode } from '../../sql/plan/nodes/source.ts';
import { IDLE } from '../runtime/input-watermarks.ts';
import { Operator } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { alignedStart } from '../runtime/windows.ts';

/** Reads a table's events. */
export class Source extends Operator<SourceNode> {
  readonly #project = this.compiler.projection(this.node.projection);
  readonly #watermarkOf = this.node.watermark && this.compiler.evaluator(this.node.watermark.value);
  readonly #specKeyOf = this.node.specKey && keySelector(this.node.specKey);
  /** Stands for the database behind a CDC feed, so it is not the query's state. */
  readonly #current = new Map<Key, Row>();
  readonly #silence = this.node.idleTimeout > 0 ? this.clock.timers(() => this.#goIdle()) : undefined;
  #idleTimer = this.#silence?.add(this.clock.now + this.node.idleTimeout, null);
  #nextWatermark = NO_WATERMARK;

  push(kind: RowKind, row: Row): void {
    if (this.#idleTimer) this.#silence?.remove(this.#idleTimer);
    this.#idleTimer = this.#silence?.add(this.clock.now + this.node.idleTimeout, null);
    if (!this.#specKeyOf) this.#read(kind, row);
    else if (this.node.source === 'retract') this.#readWithBefore(kind, row, this.#specKeyOf(row));
    else if (kind !== '-U') this.#read(this.node.source === 'append' ? '+I' : kind, row);
  }

  /** Sends the watermark that follows the row. A NULL time moves nothing. */
  advancePast(row: Row): void {
    const watermark = this.#watermarkOf?.(row, this);
    if (typeof watermark === 'number') this.advance(watermark);
  }

  /** Only a watermark that has moved ends idleness. */
  override advance(watermark: number): void {
    if (watermark > this.watermark) super.advance(watermark, 0);
  }

  protected override sendWatermark(watermark: number): void {
    const { watermarkPeriod: period } = this.node;
    if (watermark < this.#nextWatermark) return;
    if (period && Number.isFinite(watermark)) this.#nextWatermark = alignedStart(watermark + 1, 0, period) + period - 1;
    super.sendWatermark(watermark);
  }

  #goIdle(): void {
    this.#idleTimer = undefined;
    super.advance(IDLE, 0);
  }

  #readWithBefore(kind: RowKind, row: Row, key: Key): void {
    const before = adds(kind) ? this.#current.get(key) : undefined;
    if (adds(kind)) this.#current.set(key, row);
    else this.#current.delete(key);
    if (before) this.#read('-U', before);
    this.#read(before ? '+U' : kind, row);
  }

  #read(kind: RowKind, row: Row): void {
    this.emit(kind, this.#project(row, this));
  }
}
