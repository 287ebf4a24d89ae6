import { LimitExceeded } from '../../model/errors.ts';
import { allowance, OUTPUT_ROWS, ROW_WORK, STATE_ENTRIES, WORK } from '../limits.ts';

const ADVICE =
  'Look for a join that pairs every row with every other, or a window whose slide or step is tiny for its size.';

/** Counting the state takes a scan, so it waits for this much work, or for as much as would double the state. */
const WORK_BETWEEN_COUNTS = 1_000_000;

/** Holds one replay to the limits. It counts and never times, so the verdict is the same on every machine. */
export class Meter {
  readonly #events: number;
  readonly #countState: () => number;
  #work = 0;
  #nextCheck = WORK_BETWEEN_COUNTS;
  #outputLeft: number;

  constructor(events: number, countState: () => number) {
    this.#events = events;
    this.#countState = countState;
    this.#outputLeft = allowance(OUTPUT_ROWS, events);
  }

  /** Charges for handling one row of this many values. */
  spend(values: number = 0): void {
    this.#work += ROW_WORK + values;
    if (this.#work > this.#nextCheck) this.#check();
  }

  countOutput(): void {
    if (--this.#outputLeft >= 0) return;
    throw this.#exceeded('output-limit', 'emitted', allowance(OUTPUT_ROWS, this.#events), 'changes');
  }

  #check(): void {
    const maxWork = allowance(WORK, this.#events);
    if (this.#work > maxWork) throw this.#exceeded('work-limit', 'took', maxWork, 'steps of work');
    const [state, maxState] = [this.#countState(), allowance(STATE_ENTRIES, this.#events)];
    if (state > maxState) throw this.#exceeded('state-limit', 'held', maxState, 'entries of state');
    this.#nextCheck = Math.min(maxWork, this.#work + Math.max(WORK_BETWEEN_COUNTS, state * ROW_WORK));
  }

  #exceeded(code: string, verb: string, limit: number, unit: string): LimitExceeded {
    const amount = `${limit.toLocaleString('en-US')} ${unit}`;
    return new LimitExceeded(code, `The query ${verb} more than ${amount}, the limit for this input. ${ADVICE}`);
  }
}
