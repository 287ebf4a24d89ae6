import type { RowKind } from '../../model/change.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import type { Row } from '../../model/values.ts';
import type { Clock } from '../../sql/expressions/expr.ts';
import { inputsOf } from '../../sql/plan/node.ts';
import type { PlanNode } from '../../sql/plan/plan.ts';
import type { Compiler } from './compiler.ts';
import type { Meter } from './meter.ts';
import { TimerQueue } from './timers.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** `input` says which of its inputs the row or watermark comes from: a join's left is 0. */
export interface Receiver {
  push(kind: RowKind, row: Row, input: number): void;
  advance(watermark: number, input: number): void;
}

/** What the operators of one replay share. */
export interface Runtime {
  readonly compiler: Compiler;
  readonly clock: VirtualClock;
  readonly meter: Meter;
}

/** The input of the next operator. */
export interface Output {
  readonly receiver: Receiver;
  readonly input: number;
}

/** Entries held, by what they are, in words for a student. */
export type StateSizes = Readonly<Record<string, number>>;

/** A streaming operator. It handles each row completely before the next, and never changes a row. */
export abstract class Operator<N extends PlanNode = PlanNode> implements Receiver, Clock {
  readonly node: N;
  /** The lowest of its inputs' watermarks. */
  watermark: number = NO_WATERMARK;
  protected readonly compiler: Compiler;
  protected readonly clock: VirtualClock;
  protected readonly meter: Meter;
  readonly #output: Output;
  readonly #inputWatermarks: number[];
  #eventTimers: { fireUntil(time: number): void } | undefined;

  constructor(node: N, { compiler, clock, meter }: Runtime, output: Output) {
    this.node = node;
    this.compiler = compiler;
    this.clock = clock;
    this.meter = meter;
    this.#output = output;
    this.#inputWatermarks = inputsOf(node).map(() => NO_WATERMARK);
  }

  get processingTime(): number {
    return this.clock.now;
  }

  abstract push(kind: RowKind, row: Row, input: number): void;

  advance(watermark: number, input: number): void {
    this.#inputWatermarks[input] = watermark;
    let lowest = watermark;
    for (const other of this.#inputWatermarks) if (other < lowest) lowest = other;
    if (lowest <= this.watermark) return;
    this.watermark = lowest;
    this.beforeTimers();
    this.#eventTimers?.fireUntil(lowest);
    this.#output.receiver.advance(lowest - this.watermarkDelay(), this.#output.input);
  }

  /** It may scan the state: it is asked seldom. */
  stateSizes(): StateSizes {
    return {};
  }

  protected emit(kind: RowKind, row: Row): void {
    this.meter.handle(row);
    this.#output.receiver.push(kind, row, this.#output.input);
  }

  /** Leaves out the `-U` where nothing downstream needs it. */
  protected emitUpdate(before: Row, after: Row): void {
    if (this.node.emits.updateBefore) this.emit('-U', before);
    this.emit('+U', after);
  }

  /** The operator's one queue of timers, which the watermark fires in event time, and the clock otherwise. */
  protected timers<T>(eventTime: boolean, fire: (target: T, time: number) => void): TimerQueue<T> {
    if (!eventTime) return this.clock.timers(fire);
    const queue = new TimerQueue(fire);
    this.#eventTimers = queue;
    return queue;
  }

  /** Called when the watermark has moved. */
  protected beforeTimers(): void {}

  /** How far the watermark that it hands on stays behind its own. */
  protected watermarkDelay(): number {
    return 0;
  }
}

export function total<T>(items: Iterable<T>, sizeOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += sizeOf(item);
  return sum;
}
