import type { RowKind } from '../../model/change.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import type { Clock } from '../../sql/expressions/expr.ts';
import { inputsOf } from '../../sql/plan/node.ts';
import type { PlanNode } from '../../sql/plan/plan.ts';
import type { Compiler } from './compiler.ts';
import { type Held, rowWords, type Words } from './held.ts';
import { IDLE, InputWatermarks } from './input-watermarks.ts';
import type { LocalClock } from './local-clock.ts';
import { localClock } from './local-clock.ts';
import type { Meter } from './meter.ts';
import type { Key } from './rows.ts';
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
  readonly observer: Observer;
}

/** Looks on, for a student's sake. */
export interface Observer {
  /** Returns the output that the operator is to use. */
  watch(operator: Operator, output: Output): Output;
  dropped(operator: Operator, row: Row, input: number): void;
}

/** The input of the next operator. */
export interface Output {
  readonly receiver: Receiver;
  readonly input: number;
}

type Queue = Pick<TimerQueue<unknown>, 'fireUntil' | 'pending'>;

/** Entries held, by what they are, in words for a student. */
export type StateSizes = Readonly<Record<string, number>>;

/** A streaming operator. It handles each row completely before the next, and never changes a row. */
export abstract class Operator<N extends PlanNode = PlanNode> implements Receiver, Clock {
  readonly node: N;
  /** The lowest of its inputs' watermarks, on its local clock. */
  watermark: number = NO_WATERMARK;
  protected readonly compiler: Compiler;
  protected readonly clock: VirtualClock;
  protected readonly meter: Meter;
  /** UTC, but for a window in a time zone. */
  protected readonly local: LocalClock;
  readonly #output: Output;
  readonly #inputs: InputWatermarks;
  readonly #observer: Observer;
  #eventTimers: Queue | undefined;
  #clockTimers: Queue | undefined;

  constructor(node: N, { compiler, clock, meter, observer }: Runtime, output: Output) {
    this.node = node;
    this.compiler = compiler;
    this.clock = clock;
    this.meter = meter;
    this.local = localClock('window' in node ? node.window.zone : undefined);
    this.#observer = observer;
    this.#output = observer.watch(this, output);
    this.#inputs = new InputWatermarks(inputsOf(node).length, node.kind !== 'union');
  }

  get processingTime(): number {
    return this.clock.now;
  }

  abstract push(kind: RowKind, row: Row, input: number): void;

  advance(watermark: number, input: number): void {
    const { combined: before, allIdle: wasIdle } = this.#inputs;
    this.#inputs.note(watermark, input);
    const { combined, allIdle } = this.#inputs;
    if (combined > before) {
      this.watermark = this.local.passedAt(combined);
      this.beforeTimers();
      this.#eventTimers?.fireUntil(this.watermark);
    }
    if (combined > before || (wasIdle && !allIdle)) this.sendWatermark(combined - this.watermarkDelay());
    if (allIdle && !wasIdle) this.sendWatermark(IDLE);
  }

  /** It may scan the state: it is asked seldom. */
  stateSizes(): StateSizes {
    return {};
  }

  /** Its state, entry by entry. It is asked only for a student to see, and must change nothing. */
  held(): Iterable<Held> {
    return [];
  }

  /** The columns that the keys of its state and timers stand for. */
  keyColumns(): readonly Column[] {
    const node: PlanNode = this.node;
    const keys = 'keys' in node ? node.keys : [];
    return keys.flatMap((key) => (typeof key === 'number' ? (this.inputColumns()[key] ?? []) : []));
  }

  /** The earliest first. A timer's target is its key, or has one as `key`. */
  pendingTimers(): { eventTime: boolean; pending: { time: number; key: Key }[] } {
    const pending = ((this.#eventTimers ?? this.#clockTimers)?.pending() ?? []).map(({ time, target }) => ({
      time,
      key: (typeof target === 'object' && target !== null ? ('key' in target ? target.key : null) : target) as Key,
    }));
    return { eventTime: !this.#clockTimers, pending };
  }

  protected inputColumns(input: number = 0): readonly Column[] {
    return inputsOf(this.node)[input]?.columns ?? [];
  }

  /** One of its input rows, for `held`. */
  protected words(row: Row, input: number = 0): Words {
    return rowWords(row, this.inputColumns(input));
  }

  /** Says that it leaves out a row because the watermark has passed it. */
  protected dropLate(row: Row, input: number = 0): void {
    this.#observer.dropped(this, row, input);
  }

  protected emit(kind: RowKind, row: Row): void {
    this.meter.handle(row);
    this.#output.receiver.push(kind, row, this.#output.input);
  }

  protected sendWatermark(watermark: number): void {
    this.#output.receiver.advance(watermark, this.#output.input);
  }

  /** Leaves out the `-U` where nothing downstream needs it. */
  protected emitUpdate(before: Row, after: Row): void {
    if (this.node.emits.updateBefore) this.emit('-U', before);
    this.emit('+U', after);
  }

  /** The operator's one queue of timers, which the watermark fires in event time, and the clock otherwise. */
  protected timers<T>(eventTime: boolean, fire: (target: T, time: number) => void): TimerQueue<T> {
    const queue = eventTime ? new TimerQueue(fire) : this.clock.timers(fire, this.local);
    if (eventTime) this.#eventTimers = queue;
    else this.#clockTimers = queue;
    return queue;
  }

  /** Called when the watermark has moved. */
  protected beforeTimers(): void {}

  /** How far the watermark that it hands on stays behind its own. */
  protected watermarkDelay(): number {
    return 0;
  }
}
