import { InvalidSubmission } from './errors.ts';
import type { Step } from './trace.ts';

export type LoggedStep = Pick<Step, 'event' | 'logs'>;

/** A crash in the middle of a replay, with what was logged on the way to it. */
export class Crash extends InvalidSubmission {
  /** The last is the event at which it crashed. */
  readonly steps: readonly LoggedStep[];

  constructor({ code, message, place }: InvalidSubmission, steps: readonly LoggedStep[]) {
    super(code, message, place);
    this.steps = steps;
  }
}
