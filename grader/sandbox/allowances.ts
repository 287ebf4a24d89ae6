import { Budget } from '../model/budget.ts';
import { LimitExceeded, type Place } from '../model/errors.ts';
import { ALLOWANCES, MEMORY_BYTES } from './limits.ts';

type Resource = keyof typeof ALLOWANCES;

const REFUSALS: Readonly<Record<Resource, (limit: string) => [code: string, message: string]>> = {
  rows: (limit) => ['output-limit', `The operator passed the output limit of ${limit} rows. Is collect in a loop?`],
  timers: (limit) => [
    'timer-limit',
    `The operator passed the limit of ${limit} timers. Does each one register the next? ` +
      'That goes on through a long wait, and for ever at the end of input, where every event-time timer is due: renew it only while its key holds state.',
  ],
  logs: (limit) => ['log-limit', `The operator passed the log limit of ${limit} lines. Is console.log in a loop?`],
  outputBytes: (limit) => ['output-limit', `The operator passed the output limit of ${limit} bytes.`],
  stateBytes: (limit) => ['memory-limit', `The operator's state passed the memory limit of ${limit} bytes.`],
};

export function operatorBudget(): Budget {
  return new Budget(
    'The operator passed the time limit. Look for a loop or a chain of promises that never ends, or for long work ' +
      'that it repeats for every event or after every restart.',
  );
}

export function memoryLimit(place?: Place): LimitExceeded {
  const message = `The operator passed the memory limit of ${MEMORY_BYTES / 2 ** 20} MB.`;
  return new LimitExceeded('memory-limit', `${message} Look for an array or a string that grows in a loop.`, place);
}

export function stackLimit(place?: Place): LimitExceeded {
  const message = 'The operator passed the stack limit. Look for a recursion that never ends, or very deep nesting.';
  return new LimitExceeded('stack-limit', message, place);
}

/** What one replay may use of each resource. It is counted on the host, where an operator cannot reach it. */
export type Allowances = Readonly<Record<Resource, Allowance>>;

export function allowancesFor(events: number): Allowances {
  const of = (resource: Resource): Allowance => new Allowance(resource, events);
  return {
    rows: of('rows'),
    timers: of('timers'),
    logs: of('logs'),
    outputBytes: of('outputBytes'),
    stateBytes: of('stateBytes'),
  };
}

class Allowance {
  readonly #resource: Resource;
  readonly #limit: number;
  #used = 0;

  constructor(resource: Resource, events: number) {
    this.#resource = resource;
    this.#limit = ALLOWANCES[resource].base + ALLOWANCES[resource].perEvent * events;
  }

  /** Throws once the limit is passed. A negative amount gives some back. */
  spend(amount: number): void {
    this.#used += amount;
    if (this.#used <= this.#limit) return;
    throw new LimitExceeded(...REFUSALS[this.#resource](this.#limit.toLocaleString('en-US')));
  }
}
