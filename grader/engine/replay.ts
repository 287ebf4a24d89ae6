import { total } from '../model/arrays.ts';
import type { Budget } from '../model/budget.ts';
import type { Change, RowKind } from '../model/change.ts';
import type { ReplayOptions } from '../model/engine.ts';
import { StepLog } from '../model/step-log.ts';
import type { Events, InputEvent, Table } from '../model/table.ts';
import type { StateSample, Step, Trace } from '../model/trace.ts';
import type { Row } from '../model/values.ts';
import type { PlannedOutput } from '../sql/plan/plan.ts';
import { Job } from './job.ts';
import { Recorder, type Recording } from './recorder.ts';
import type { Compiler } from './runtime/compiler.ts';
import { Meter } from './runtime/meter.ts';
import type { Receiver } from './runtime/operator.ts';
import { VirtualClock } from './runtime/virtual-clock.ts';

/** A replay of more events than this packs its steps. A shorter one would only unpack them again for the checks. */
const PACKED_EVENTS = 45_000;

/** What all the replays of a query share. */
export interface Query {
  readonly plan: PlannedOutput;
  /** In declared order, which is the order of their final watermarks. */
  readonly tables: readonly Table[];
  readonly compiler: Compiler;
  readonly budget: Budget;
}

/** Runs the events through fresh operators, each event completely before the next. */
export function replay(query: Query, events: Events, options: ReplayOptions = {}): Trace {
  const measured = new Set(options.measureStateAfter);
  const inspected = options.inspect ? new Set(query.plan.outline.plan?.nodes?.map(({ id }) => id)) : undefined;
  const log = events.length > PACKED_EVENTS ? new StepLog() : undefined;
  const recording = { inspected, evictions: measured.size === 0 };
  const { job, result, meter, recorder } = startJob(query, events.length, recording, log);
  const steps: Step[] = [];
  const closeStep = (event: Step['event'], input?: InputEvent): void => {
    const plain = { event, changes: result.take(), watermarks: job.watermarks };
    const step = recorder.close(plain, input);
    if (log) log.close(step.watermarks, step === plain ? undefined : step);
    else steps.push(step);
  };
  const state: StateSample[] = [];
  job.start();
  let event = 0;
  for (const input of events) {
    event++;
    query.budget.refill();
    job.handle(input);
    closeStep(event, input);
    if (measured.size === 0 || !measured.has(event)) continue;
    state.push({ afterEvent: event, sizes: job.stateSizes() });
    if (options.until?.(state)) break;
  }
  job.finish(query.tables);
  meter.settle();
  closeStep('end');
  const rest = { ...query.plan.outline, engine: 'reference', state } as const;
  return log ? log.traceWith(rest) : { ...rest, steps };
}

/** Compiles the plan's expressions, so that one we lack is known before any input. */
export function compileQuery(query: Query): void {
  startJob(query, 0, { evictions: false });
}

function startJob(
  { plan, tables, compiler, budget }: Query,
  events: number,
  recording: Recording,
  log?: StepLog,
): { job: Job; result: Collector; meter: Meter; recorder: Recorder } {
  const meter = new Meter(budget, events, () => total(Object.values(job.stateSizes()), (size) => size));
  const result = new Collector(meter, log);
  const clock = new VirtualClock();
  const recorder = new Recorder(clock, tables, recording);
  const job: Job = new Job(plan.roots, { compiler, clock, meter, observer: recorder }, result);
  return { job, result, meter, recorder };
}

const NO_CHANGES: readonly Change[] = [];

/** Collects what the sink emits, or hands it to the log of a long replay. */
class Collector implements Receiver {
  readonly #meter: Meter;
  readonly #log: StepLog | undefined;
  readonly #changes: Change[] = [];
  #count = 0;

  constructor(meter: Meter, log: StepLog | undefined) {
    this.#log = log;
    this.#meter = meter;
  }

  push(kind: RowKind, row: Row): void {
    this.#meter.countOutput();
    if (this.#log) this.#log.add(kind, row);
    else this.#changes[this.#count++] = { kind, row };
  }

  advance(): void {}

  /** The changes since the last call, in an array with no room to spare. */
  take(): readonly Change[] {
    const changes = this.#count === 0 ? NO_CHANGES : this.#changes.slice(0, this.#count);
    this.#count = 0;
    return changes;
  }
}
