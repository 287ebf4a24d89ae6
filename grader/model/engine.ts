import type { InputEvent, Table } from './table.ts';
import type { Outline, Trace } from './trace.ts';
import type { Column } from './types.ts';

/** All that an engine may know of an exercise. */
export interface Task {
  /** The submission's text, and its file name for messages. */
  readonly text: string;
  readonly file: string;
  readonly tables: readonly Table[];
  /** The spec's output columns. A TypeScript operator's rows are read by them; SQL has its own. */
  readonly outputColumns?: readonly Column[];
}

export interface ReplayOptions {
  /** The events (counting from 1) after which state is measured. */
  readonly measureStateAfter?: readonly number[];
  /** The events after which a TypeScript operator is checkpointed, discarded and restored. */
  readonly restartAfter?: readonly number[];
  /** Records what each operator holds after every event. Flink cannot tell. */
  readonly inspect?: boolean;
}

/** A submission that an engine has accepted. Replays share no state. */
export interface Program {
  readonly outline: Outline;
  replay(events: readonly InputEvent[], options?: ReplayOptions): Promise<Trace>;
}

/** `prepare` and `replay` reject with `InvalidSubmission` or `Unsupported`. */
export interface Engine {
  prepare(task: Task): Promise<Program>;
}
