import type { Budget } from '../model/budget.ts';
import { Crash } from '../model/crash.ts';
import type { ReplayOptions } from '../model/engine.ts';
import { InvalidSubmission, LimitExceeded } from '../model/errors.ts';
import { Random } from '../model/random.ts';
import { CLOCK_START, FINAL_WATERMARK, type InputEvent } from '../model/table.ts';
import type { StateSample, Step, Trace } from '../model/trace.ts';
import { Allowances } from './allowances.ts';
import { Watermarks } from './inputs.ts';
import { KeyedState } from './keyed-state.ts';
import type { LoadedOperator } from './load.ts';
import { Log } from './log.ts';
import type { Machine, Tenant } from './machine/machine.ts';
import { type Emitted, layOut, readEmitted } from './output-rows.ts';
import { drawFraction, encodeNumber, Misuse, type Request } from './protocol.ts';
import type { Module } from './source/module.ts';
import { Timers } from './timers.ts';

type PendingStep = Omit<Step, 'changes'> & { readonly changes: readonly Emitted[] };

/** One run of an operator over some events. It plays Flink's part: all that is here survives a restart. */
export class Replay implements Tenant {
  readonly module: Module;
  readonly budget: Budget;
  readonly allowances: Allowances;
  now: number = CLOCK_START;

  readonly #operator: LoadedOperator;
  readonly #events: readonly InputEvent[];
  readonly #state: KeyedState;
  readonly #timers: Timers;
  readonly #watermarks: Watermarks;
  readonly #log: Log;
  readonly #random = new Random('replay');
  readonly #steps: PendingStep[] = [];
  #emitted: Emitted[] = [];
  /** Encoded. There is none while `keyBy` runs. */
  #key: string | undefined;

  constructor(operator: LoadedOperator, events: readonly InputEvent[], budget: Budget) {
    this.budget = budget;
    this.#operator = operator;
    this.#events = events;
    this.module = operator.module;
    this.allowances = new Allowances(events.length);
    this.#state = new KeyedState(this.allowances);
    this.#timers = new Timers(this.allowances);
    this.#watermarks = new Watermarks(operator.inputs);
    this.#log = new Log(this.allowances);
    for (const line of operator.logs) this.#log.add(line);
  }

  /** Yields after each event and each timer, for the watchdog. */
  *run(machine: Machine, options: ReplayOptions): Generator<void, Trace> {
    try {
      return yield* this.#replay(machine, options);
    } catch (error) {
      const closed = this.#steps.length;
      // Past the last step, the fault lies in the rows as a whole and at no event.
      if (!(error instanceof InvalidSubmission) || error instanceof LimitExceeded || closed > this.#events.length)
        throw error;
      const event = closed < this.#events.length ? closed + 1 : 'end';
      throw new Crash(error, [...this.#steps, { event, logs: this.#log.take() }]);
    }
  }

  *#replay(machine: Machine, options: ReplayOptions): Generator<void, Trace> {
    const [measured, restarted] = [new Set(options.measureStateAfter), new Set(options.restartAfter)];
    const state: StateSample[] = [];
    machine.restore(this.#operator.image);
    for (const [index, event] of this.#events.entries()) {
      this.budget.refill();
      yield* this.#handle(event, machine);
      this.#closeStep(index + 1);
      if (measured.has(index + 1)) {
        state.push({ afterEvent: index + 1, sizes: this.#sizes() });
        if (options.until?.(state)) break;
      }
      if (restarted.has(index + 1)) machine.restore(this.#operator.image);
      yield;
    }
    for (const { table } of this.#operator.inputs) yield* this.#advance(table.name, FINAL_WATERMARK, machine);
    this.#closeStep('end');
    yield;

    const emitted = this.#steps.flatMap(({ changes }) => changes);
    const { columns, rowOf } = layOut(emitted, this.#operator.outputColumns);
    const steps = this.#steps.map((step) => ({
      ...step,
      changes: step.changes.map((change) => ({ kind: change.kind, row: rowOf(change) })),
    }));
    return { engine: 'reference', columns, steps, state };
  }

  answer(request: Request): string | undefined {
    switch (request[0]) {
      case 'tables':
        return undefined;
      case 'random':
        return drawFraction(this.#random);
      case 'log':
        this.#log.add(JSON.parse(request[1]));
        return undefined;
      case 'key':
        this.#key = request[1];
        return undefined;
      case 'collect':
        this.allowances.spend('rows');
        this.allowances.spend('outputBytes', request[2].length);
        this.#emitted.push(readEmitted(request[1], request[2], this.#operator.outputColumns));
        return undefined;
      case 'register':
      case 'delete':
        this.#timers[request[0]]({ key: this.#currentKey(), time: Number(request[1]) });
        return undefined;
      default:
        return this.#state.answer(request, this.#currentKey(), this.now);
    }
  }

  *#handle(event: InputEvent, machine: Machine): Generator<void> {
    if (event.type === 'wait') this.now += event.duration;
    else if (event.type === 'watermark') yield* this.#advance(event.table, event.time, machine);
    else {
      const input = this.#operator.inputs.find(({ table }) => table.name === event.table);
      if (!input) return;
      const time = input.eventTime(event.row);
      const [watermark, table] = [encodeNumber(this.#watermarks.lowest), JSON.stringify(event.table)];
      this.#key = undefined;
      machine.call(`["element",${watermark},${time},${table},"${event.kind}",${input.encode(event.row, this.now)}]`);
      if (time !== null) yield* this.#advance(event.table, time - (input.table.watermark?.delay ?? 0), machine);
    }
  }

  /** As on Flink, timers fire only when the watermark rises: one that is set behind it waits for the next rise. */
  *#advance(table: string, time: number, machine: Machine): Generator<void> {
    if (!this.#watermarks.advance(table, time)) return;
    const watermark = this.#watermarks.lowest;
    for (let timer = this.#timers.takeDue(watermark); timer; timer = this.#timers.takeDue(watermark)) {
      this.#key = timer.key;
      machine.call(`["timer",${encodeNumber(watermark)},${encodeNumber(timer.time)},${timer.key}]`);
      yield;
    }
  }

  #closeStep(event: Step['event']): void {
    const logs = this.#log.take();
    this.#steps.push({
      event,
      changes: this.#emitted,
      watermarks: this.#watermarks.byTable,
      ...(logs.length > 0 && { logs }),
    });
    this.#emitted = [];
  }

  #sizes(): Record<string, number> {
    const timers = this.#timers.size;
    return { ...this.#state.sizes(this.now), ...(timers > 0 && { timers }) };
  }

  #currentKey(): string {
    if (this.#key === undefined) throw new Misuse('state and timers belong to a key, so keyBy cannot use them');
    return this.#key;
  }
}
