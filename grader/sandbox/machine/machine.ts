import type { Budget } from '../../model/budget.ts';
import { InvalidSubmission, LimitExceeded } from '../../model/errors.ts';
import { CLOCK_START } from '../../model/table.ts';
import { memoryLimit, stackLimit } from '../allowances.ts';
import { crashOf, placeOf } from '../crash.ts';
import type { Data } from '../data.ts';
import { CALL_STEPS } from '../limits.ts';
import { type Command, Misuse, type Requests } from '../protocol.ts';
import { MODULE_NAME, type Module } from '../source/module.ts';
import type { Image } from './heap.ts';
import { type Mishap, QuickJS } from './quickjs.ts';
import { instantiate, type Wasm } from './wasm.ts';

/** Whoever has the machine at the moment. */
export interface Tenant {
  readonly module: Module;
  readonly budget: Budget;
  /** The virtual clock. */
  readonly now: number;
  /** They throw `Misuse` for the operator to see, or `LimitExceeded` to end it. */
  readonly requests: Partial<Requests>;
}

/**
 * Runs operators, one at a time, and turns whatever goes wrong into an error for the student.
 * A process has one. Each tenant overwrites its whole memory, so nothing passes from one to the next.
 */
export class Machine {
  static #shared: Promise<Machine> | undefined;

  readonly #quickjs: QuickJS;
  #tenant: Tenant | undefined;
  /** The first limit that the tenant passed. Catching the error inside does not undo it. */
  #passed: LimitExceeded | undefined;
  /** Still set after a call that was cut off or that trapped, which leaves WebAssembly's stack pointer astray. */
  #inCall = false;
  #callSteps = 0;
  /** The image that the memory is equal to, if nothing has run since it was restored. */
  #untouched: Image | undefined;

  /** Whoever will need it can have it start meanwhile. */
  static start(): Promise<Machine> {
    Machine.#shared ??= Machine.#create();
    return Machine.#shared;
  }

  /** The work is synchronous, so tenants never overlap. */
  static async lend<T>(tenant: Tenant, work: (machine: Machine) => T): Promise<T> {
    for (;;) {
      const pending = Machine.start();
      const machine = await pending;
      if (!machine.#inCall) {
        [machine.#tenant, machine.#passed] = [tenant, undefined];
        return work(machine);
      }
      if (Machine.#shared === pending) Machine.#shared = undefined;
    }
  }

  static async #create(): Promise<Machine> {
    let machine: Machine | undefined;
    const wasm = await instantiate({
      now: () => (machine ? machine.#tenant?.now : undefined) ?? CLOCK_START,
      outOfMemory: () => {
        if (machine) machine.#passed ??= memoryLimit();
      },
    });
    machine = new Machine(wasm);
    return machine;
  }

  private constructor(wasm: Wasm) {
    this.#quickjs = new QuickJS(wasm, {
      requests: () => this.#requests(),
      refusal: (error) => this.#refusal(error),
      charge: (steps) => this.#charge(steps),
    });
  }

  /** Runs the top level of the tenant's module. Restoring the image that results gives a fresh copy of the module. */
  load(): Image {
    this.restore(this.#quickjs.blank);
    this.#guard(({ code }) => this.#quickjs.load(code, MODULE_NAME));
    return this.#quickjs.save();
  }

  /** Every machine starts alike, so an image outlives the one that made it. */
  restore(image: Image): void {
    if (image === this.#untouched) return;
    // The watchdog may cut the copying off.
    this.#untouched = undefined;
    this.#quickjs.restore(image);
    this.#untouched = image;
  }

  call(name: Command, first: Data, second?: Data): void {
    this.#guard(() => this.#quickjs.call(name, first, second));
  }

  #guard(call: (module: Module) => Mishap | undefined): void {
    if (!this.#tenant) throw new Error('The machine was not lent');
    const { module } = this.#tenant;
    let mishap: Mishap | undefined;
    try {
      this.#inCall = true;
      this.#untouched = undefined;
      this.#callSteps = 0;
      mishap = call(module);
      this.#inCall = false;
    } catch (error) {
      // Some of QuickJS's built-ins recurse on the host's stack, past its own limit.
      throw this.#passed ?? (error instanceof RangeError && /call stack/.test(error.message) ? stackLimit() : error);
    }
    if (this.#passed) {
      // An interrupted loop's stack shows the last call that it made, which may lie anywhere.
      if (typeof mishap !== 'object' || this.#passed.code === 'time-limit') throw this.#passed;
      throw new LimitExceeded(this.#passed.code, this.#passed.message, placeOf(mishap.thrown, module));
    }
    if (mishap === 'unsettled') {
      throw new InvalidSubmission('never-finishes', 'The operator awaits a promise that nothing will ever settle.');
    }
    if (mishap) throw crashOf(mishap.thrown, module);
  }

  #requests(): Partial<Requests> {
    if (this.#passed) throw new Misuse(this.#passed.message);
    return this.#tenant?.requests ?? {};
  }

  #refusal(error: unknown): string {
    if (error instanceof Misuse) return error.message;
    if (!(error instanceof LimitExceeded)) throw error;
    this.#passed ??= error;
    return this.#passed.message;
  }

  #charge(steps: number): boolean {
    try {
      this.#callSteps += steps;
      if (this.#callSteps > CALL_STEPS) this.#passed ??= this.#tenant?.budget.exceeded();
      if (!this.#passed) this.#tenant?.budget.spend(steps);
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      this.#passed = error;
    }
    return this.#passed === undefined;
  }
}
