import type { Budget } from '../../model/budget.ts';
import { LimitExceeded } from '../../model/errors.ts';
import { isList, type Row } from '../../model/values.ts';
import { allowance, OUTPUT_ROWS, ROW_WORK, STATE_ENTRIES, STORE_FACTOR, WORK } from '../limits.ts';

const ADVICE =
  'Look for a join that pairs every row with every other, or a window whose slide or step is tiny for its size.';

/** A small replay does less than this, and so is never checked. */
const WORK_BETWEEN_CHECKS = 4_000;

/** Counting the state takes a scan, so it waits for this much work, and for longer as the state grows. */
const WORK_BETWEEN_COUNTS = 1_000_000;

/** Holds one replay to its limits, and charges its work to the answer's budget. */
export class Meter {
  readonly #events: number;
  readonly #countState: () => number;
  readonly #budget: Budget;
  #work = 0;
  #charged = 0;
  #nextCheck = WORK_BETWEEN_CHECKS;
  #nextCount = WORK_BETWEEN_COUNTS;
  #outputLeft: number;

  constructor(budget: Budget, events: number, countState: () => number) {
    this.#events = events;
    this.#countState = countState;
    this.#budget = budget;
    this.#outputLeft = allowance(OUTPUT_ROWS, events);
  }

  /** Charges for a step that builds no row. */
  step(): void {
    this.#spend(ROW_WORK);
  }

  /** Charges for building or handing on a row. */
  handle(row: Row): void {
    this.#spend(ROW_WORK + weightOf(row));
  }

  /** Charges for keeping a row under a key made of all its values. */
  store(row: Row): void {
    this.#spend(STORE_FACTOR * weightOf(row));
  }

  countOutput(): void {
    if (--this.#outputLeft >= 0) return;
    throw this.#exceeded('output-limit', 'emitted', allowance(OUTPUT_ROWS, this.#events), 'changes');
  }

  /** Charges the budget for the work since the last call. */
  settle(): void {
    const owed = this.#work - this.#charged;
    this.#charged = this.#work;
    this.#budget.spend(owed);
  }

  #spend(work: number): void {
    this.#work += work;
    if (this.#work > this.#nextCheck) this.#check();
  }

  #check(): void {
    this.#nextCheck = this.#work + WORK_BETWEEN_CHECKS;
    this.settle();
    const maxWork = allowance(WORK, this.#events);
    if (this.#work > maxWork) throw this.#exceeded('work-limit', 'took', maxWork, 'steps of work');
    if (this.#work > this.#nextCount) this.#checkState();
  }

  #checkState(): void {
    const [state, maxState] = [this.#countState(), allowance(STATE_ENTRIES, this.#events)];
    if (state > maxState) throw this.#exceeded('state-limit', 'held', maxState, 'entries of state');
    this.#nextCount = this.#work + Math.max(WORK_BETWEEN_COUNTS, state * ROW_WORK);
  }

  #exceeded(code: string, verb: string, limit: number, unit: string): LimitExceeded {
    const amount = `${limit.toLocaleString('en-US')} ${unit}`;
    return new LimitExceeded(code, `The query ${verb} more than ${amount}, the limit for this input. ${ADVICE}`);
  }
}

/** One for each value, and one for every eight characters of text. */
export function weightOf(row: Row): number {
  let weight = row.length;
  for (let index = 0; index < row.length; index++) {
    const value = row[index];
    if (typeof value === 'string') weight += value.length >> 3;
    else if (typeof value === 'object' && value !== null) weight += weightOf(isList(value) ? value : value.entries);
  }
  return weight;
}
