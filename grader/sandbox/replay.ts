import { at } from '../model/arrays.ts';
import type { Budget } from '../model/budget.ts';
import type { Change } from '../model/change.ts';
import { Crash } from '../model/crash.ts';
import type { ReplayOptions } from '../model/engine.ts';
import { InvalidSubmission, LimitExceeded } from '../model/errors.ts';
import { type Eviction, SHOWN_ENTRIES } from '../model/snapshot.ts';
import { FINAL_WATERMARK, type InputEvent } from '../model/table.ts';
import type { StateSample, Step, Trace } from '../model/trace.ts';
import type { TimeDomain } from './api.ts';
import { Fields } from './data.ts';
import type { Entry } from './entries.ts';
import type { OperatorHost } from './host.ts';
import { RecordingHost } from './journal.ts';
import type { Cell } from './keyed-state.ts';
import type { LoadedOperator } from './load.ts';
import type { Machine, Tenant } from './machine/machine.ts';
import { evictionOf, snapshotOf } from './snapshot.ts';
import type { Module } from './source/module.ts';
import type { Timer } from './timers.ts';

/** Its changes are filled in at the end, when the columns are known. */
type OpenStep = { -readonly [Field in keyof Step]: Step[Field] };

const NO_CHANGES: readonly Change[] = [];
const ELEMENT = ['table', 'kind', 'row'];

/** One run of an operator over some events. */
export class Replay implements Tenant {
  readonly module: Module;
  readonly budget: Budget;
  readonly requests: OperatorHost;

  readonly #operator: LoadedOperator;
  readonly #events: readonly InputEvent[];
  readonly #steps: OpenStep[] = [];
  /** How many changes had been emitted by the end of each step. */
  readonly #emittedBy: number[] = [];
  #options: ReplayOptions = {};
  #event: Step['event'] = 1;
  #evicted: Eviction[] = [];
  #evictions = 0;

  constructor(operator: LoadedOperator, host: OperatorHost, events: readonly InputEvent[], budget: Budget) {
    [this.#operator, this.#events] = [operator, events];
    [this.module, this.budget] = [operator.module, budget];
    this.requests = host;
  }

  get now(): number {
    return this.requests.now;
  }

  /** Yields after each event and each timer, for the watchdog. */
  *run(machine: Machine, options: ReplayOptions): Generator<void, Trace> {
    this.#options = options;
    const state: StateSample[] = [];
    try {
      yield* this.#replay(machine, state);
    } catch (error) {
      if (!(error instanceof InvalidSubmission) || error instanceof LimitExceeded) throw error;
      throw new Crash(error, [...this.#steps, { event: this.#event, logs: this.requests.logs.take() }]);
    }
    const { columns, changes } = this.requests.output.layOut();
    this.#emittedBy.reduce((from, to, index) => {
      if (to > from) at(this.#steps, index).changes = changes.slice(from, to);
      return to;
    }, 0);
    return { engine: 'reference', columns, steps: this.#steps, state };
  }

  *#replay(machine: Machine, state: StateSample[]): Generator<void> {
    const { requests: host, budget } = this;
    const { measureStateAfter, restartAfter, until } = this.#options;
    const [measured, restarted] = [new Set(measureStateAfter), new Set(restartAfter)];
    machine.restore(this.#operator.image);
    if (host instanceof RecordingHost) machine.call('observe', null);
    for (let number = 1; number <= this.#events.length; number++) {
      this.#event = number;
      budget.refill();
      const event = this.#events[number - 1] as InputEvent;
      const end = host.now + (event.type === 'wait' ? event.duration : 0);
      const rose = this.#handle(event, machine);
      while (this.#fireNext(machine, rose, end)) yield;
      this.#moveClock(end);
      this.#closeStep();
      if (measured.has(number)) {
        state.push({ afterEvent: number, sizes: this.#sizes() });
        if (until?.(state)) break;
      }
      if (restarted.has(number)) machine.restore(this.#operator.image);
      yield;
    }
    // As on Flink, the end of input fires no timer of processing time.
    this.#event = 'end';
    for (const { table } of this.#operator.inputs) {
      const rose = host.watermarks.advance(table.name, FINAL_WATERMARK);
      while (this.#fireNext(machine, rose, undefined)) yield;
    }
    this.#closeStep();
  }

  /** Whether the operator's watermark rose. */
  #handle(event: InputEvent, machine: Machine): boolean {
    const { requests: host } = this;
    if (event.type === 'wait') return false;
    if (event.type === 'watermark') return host.watermarks.advance(event.table, event.time);
    const input = this.#operator.inputs.find(({ table }) => table.name === event.table);
    if (!input) return false;
    const time = input.eventTime(event.row);
    host.enter({ event: this.#event, timestamp: time, table: event.table });
    machine.call('element', new Fields(ELEMENT, [event.table, event.kind, input.dataOf(event.row, host.now)]));
    return time !== null && host.watermarks.advance(event.table, time - (input.table.watermark?.delay ?? 0));
  }

  /**
   * Fires one timer, if any is due by the watermark or as the clock goes on to `end`. As on Flink, event time's fire
   * only when the watermark rises: one that is set behind it waits for the next rise.
   */
  #fireNext(machine: Machine, watermarkRose: boolean, end: number | undefined): boolean {
    const { timers, watermarks } = this.requests;
    const byWatermark = watermarkRose ? timers.EVENT_TIME.takeDue(watermarks.lowest) : undefined;
    if (byWatermark) return this.#fire(machine, byWatermark, 'EVENT_TIME');
    const byClock = end === undefined ? undefined : timers.PROCESSING_TIME.takeDue(end);
    if (!byClock) return false;
    this.#moveClock(byClock.time);
    return this.#fire(machine, byClock, 'PROCESSING_TIME');
  }

  #fire(machine: Machine, { time, key }: Timer, domain: TimeDomain): true {
    this.requests.enter({ event: this.#event, timestamp: time, timer: { time, key, domain } });
    machine.call('timer', time, key.data);
    return true;
  }

  #moveClock(time: number): void {
    if (time <= this.now) return;
    this.requests.now = time;
    const note = (cell: Cell, entry: Entry): void => {
      if (++this.#evictions <= SHOWN_ENTRIES) this.#evicted.push(evictionOf(cell, entry));
    };
    this.budget.spend(this.requests.state.expire(time, this.#options.measureStateAfter ? undefined : note));
  }

  #closeStep(): void {
    const { requests: host } = this;
    const step: OpenStep = { event: this.#event, changes: NO_CHANGES, watermarks: host.watermarks.byTable };
    const logs = host.logs.take();
    if (logs.length > 0) step.logs = logs;
    if (this.#evictions > 0) {
      step.evicted = this.#evicted;
      if (this.#evictions > SHOWN_ENTRIES) step.omittedEvictions = this.#evictions - SHOWN_ENTRIES;
      [this.#evicted, this.#evictions] = [[], 0];
    }
    if (this.#options.inspect) step.operators = [snapshotOf(host)];
    this.#steps.push(step);
    this.#emittedBy.push(host.output.count);
  }

  #sizes(): Record<string, number> {
    const { state, timers } = this.requests;
    const sizes = state.sizes();
    if (timers.EVENT_TIME.size > 0) sizes.timers = timers.EVENT_TIME.size;
    if (timers.PROCESSING_TIME.size > 0) sizes['processing-time timers'] = timers.PROCESSING_TIME.size;
    return sizes;
  }
}
