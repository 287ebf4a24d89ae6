import type { Budget } from './budget.ts';
import type { InputEvent, Table } from './table.ts';
import type { Outline, StateSample, Trace } from './trace.ts';
import type { Column } from './types.ts';

/** All that an engine may know of an exercise. */
export interface Task {
  /** The submission's text, and its file name for messages. */
  readonly text: string;
  readonly file: string;
  readonly tables: readonly Table[];
  /** The spec's output columns. A TypeScript operator's rows are read by them; SQL has its own. */
  readonly outputColumns?: readonly Column[];
  /** The one to replay, of several tables that a query writes to. Failing that, it is the first. */
  readonly sinkTable?: string | undefined;
}

export interface ReplayOptions {
  /** The events (counting from 1) after which state is measured. */
  readonly measureStateAfter?: readonly number[];
  /** Called after each measurement. True ends the input there. A replay may start over, so it must remember nothing. */
  readonly until?: (samples: readonly StateSample[]) => boolean;
  /** For a replay that we can do without: it rejects with `OutOfBudget` past this many steps, and leaves the rest. */
  readonly maxSteps?: number;
  /** The events after which a TypeScript operator is checkpointed, discarded and restored. */
  readonly restartAfter?: readonly number[];
  /** Records what each operator holds after every event. Flink cannot tell. */
  readonly inspect?: boolean;
}

/** A submission that an engine has accepted. Replays share no state. */
export interface Program {
  readonly outline: Outline;
  /** In steps. Every replay draws on it, and rejects with `OutOfBudget` once none are left. */
  readonly budget: Pick<Budget, 'spent' | 'left'>;
  replay(events: readonly InputEvent[], options?: ReplayOptions): Promise<Trace>;
}

/** `prepare` and `replay` reject with `InvalidSubmission` or `Unsupported`. */
export interface Engine {
  prepare(task: Task): Promise<Program>;
}
