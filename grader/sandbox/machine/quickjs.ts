import type { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
import { memoryLimit } from '../allowances.ts';
import type { Data } from '../data.ts';
import { GUEST_SCRIPT } from '../guest/script.generated.js';
import { STACK_BYTES } from '../limits.ts';
import {
  type Command,
  type Copying,
  type Guest,
  Misuse,
  REQUESTS,
  type RequestName,
  type Requests,
} from '../protocol.ts';
import { blankObjectBytes, writeBlankObject } from './blank-object.ts';
import { Heap, type Image } from './heap.ts';
import { VALUE_BYTES } from './layout.ts';
import { NOT_PLAIN, Reader } from './reader.ts';
import type { Emscripten, Wasm } from './wasm.ts';
import { type Maker, Writer } from './writer.ts';

type Pointer = ReturnType<QuickJSFFI['QTS_NewObject']>;

/** The other side of the code that runs inside. */
export interface Owner {
  /** It throws `Misuse` once the operator has passed a limit. */
  requests(): Partial<Requests>;
  /** What the operator is to see of an error that a request threw. It throws the error again if that is our fault. */
  refusal(error: unknown): string;
  /** Counts steps, and says whether the operator may go on. */
  charge(steps: number): boolean;
}

/** How a call ended, if not well: what was thrown, as JSON where it can be, or a promise that nothing will settle. */
export type Mishap = { readonly thrown: string } | 'unsettled';

/** What things cost, in steps of about the same length as those that QuickJS counts between two polls. */
const STEPS = { poll: 10_000, job: 400, crossing: 20, value: 4, character: 1 / 16 };
const JOBS_PER_POLL = 25;

/** The names of most objects fit in this, and need no buffer of their own. */
const INBOX_BYTES = 2048;

const NAMES = Object.keys(REQUESTS) as RequestName[];
const COPYING: readonly (readonly Copying[])[] = Object.values(REQUESTS);
const GUEST_FUNCTIONS = [
  'adopt',
  'element',
  'timer',
  'observe',
  'fail',
  'flatten',
  'revive',
] as const satisfies (keyof Guest)[];
const GUEST_FILE = '<sandbox>';

const [SCRIPT, MODULE] = [0, 1];
const [PENDING, FULFILLED, REJECTED] = [0, 1, 2];

/** The guest threw while it flattened or revived a value. QuickJS holds the error, and this is the value that says so. */
class GuestThrew {
  readonly exception: Pointer;

  constructor(exception: Pointer) {
    this.exception = exception;
  }
}

/**
 * One QuickJS context, through its C interface: a handle that a wrapper keeps on the host would not survive `restore`.
 * The interface brands each kind of pointer and flag, hence `as never`.
 */
export class QuickJS {
  /** The context with the guest in it, and nothing of any student. */
  readonly blank: Image;
  readonly #heap: Heap;
  readonly #ffi: QuickJSFFI;
  // These are called for every event, and V8 finds them slowly among their many siblings.
  readonly #malloc: Emscripten['_malloc'];
  readonly #release: Emscripten['_free'];
  readonly #call: QuickJSFFI['QTS_Call'];
  readonly #freeValue: QuickJSFFI['QTS_FreeValuePointer'];
  readonly #isJobPending: QuickJSFFI['QTS_IsJobPending'];
  readonly #undefined: ReturnType<QuickJSFFI['QTS_GetUndefined']>;
  readonly #bytes: Buffer;
  readonly #words: Int32Array;
  readonly #owner: Owner;
  readonly #runtime: ReturnType<QuickJSFFI['QTS_NewRuntime']>;
  readonly #context: ReturnType<QuickJSFFI['QTS_NewContext']>;
  readonly #reader: Reader;
  readonly #writer: Writer;
  readonly #inbox: { readonly address: number; readonly buffer: Pointer };
  /** Room for two pointers, where C wants an array of them or somewhere to write one. */
  readonly #slots: number;
  readonly #guest: Readonly<Record<keyof Guest, Pointer>>;

  constructor({ emscripten, ffi, buffer }: Wasm, owner: Owner) {
    [this.#ffi, this.#owner, this.#bytes, this.#words] = [ffi, owner, Buffer.from(buffer), new Int32Array(buffer)];
    [this.#malloc, this.#release] = [emscripten._malloc, emscripten._free];
    [this.#call, this.#freeValue, this.#isJobPending] = [ffi.QTS_Call, ffi.QTS_FreeValuePointer, ffi.QTS_IsJobPending];
    this.#undefined = ffi.QTS_GetUndefined();
    this.#heap = new Heap(buffer, emscripten);
    emscripten.callbacks = {
      callFunction: (_asyncify, _context, _this, count, args, id) => this.#serve(id - 1, args, count),
      shouldInterrupt: () => (owner.charge(STEPS.poll) ? 0 : 1),
      freeHostRef: () => {},
      // There is no module loader, so these are never called.
      loadModuleSource: () => 0 as never,
      normalizeModule: () => 0 as never,
    };
    this.#slots = emscripten._malloc(8);
    this.#runtime = ffi.QTS_NewRuntime();
    ffi.QTS_RuntimeSetMaxStackSize(this.#runtime, STACK_BYTES);
    this.#context = ffi.QTS_NewContext(this.#runtime, 0 as never);
    this.#reader = new Reader(buffer, this.#runtime);
    const samples = { object: ffi.QTS_NewObject(this.#context), array: ffi.QTS_NewArray(this.#context) };
    this.#writer = new Writer(buffer, this.#runtime, this.#maker(), samples);
    this.#inbox = this.#newBuffer(INBOX_BYTES);
    this.#guest = this.#startGuest();
    ffi.QTS_RuntimeEnableInterruptHandler(this.#runtime);
    this.blank = this.save();
  }

  save(): Image {
    return this.#heap.save();
  }

  restore(image: Image): void {
    this.#heap.restore(image);
    this.#reader.forget();
    this.#writer.forget();
  }

  /** Evaluates an ES module, and gives the guest its exports. */
  load(source: string, file: string): Mishap | undefined {
    const result = this.#evaluate(source, file, MODULE);
    const mishap = this.#settle(result);
    if (mishap) return mishap;
    const awaited = this.#ffi.QTS_PromiseState(this.#context, result) === FULFILLED;
    const exports = awaited ? this.#ffi.QTS_PromiseResult(this.#context, result) : result;
    const callsClock = this.#send(source.includes('.currentProcessingTime()'));
    return this.#settle(this.#apply(this.#guest.adopt, exports, callsClock));
  }

  /** Calls the guest, and runs the promise jobs that follow. */
  call(name: Command, first: Data, second?: Data): Mishap | undefined {
    const result = this.#applyAndFree(
      this.#guest[name],
      this.#send(first),
      second === undefined ? undefined : this.#send(second),
    );
    const mishap = this.#settle(result);
    this.#free(result);
    return mishap;
  }

  #startGuest(): Record<keyof Guest, Pointer> {
    const [ffi, context] = [this.#ffi, this.#context];
    const host = ffi.QTS_NewObject(context);
    for (const [index, name] of NAMES.entries()) {
      const request = ffi.QTS_NewFunction(context, name, 0, false, (index + 1) as never);
      ffi.QTS_SetProp(context, host, this.#write(name), request);
    }
    const guest = this.#apply(this.#evaluate(GUEST_SCRIPT, GUEST_FILE, SCRIPT), host);
    const functions = GUEST_FUNCTIONS.map((name) => [name, ffi.QTS_GetProp(context, guest, this.#write(name))]);
    return Object.fromEntries(functions);
  }

  #maker(): Maker {
    const made = (value: Pointer): Pointer => {
      if (this.#reader.isException(value)) throw new GuestThrew(value);
      return value;
    };
    return {
      allocate: (bytes) => this.#allocate(bytes),
      release: this.#release,
      blankObject: (names) => made(this.#blankObject(names)),
      revive: (kind, parts) => made(this.#applyAndFree(this.#guest.revive, kind as Pointer, parts as Pointer)),
      lookForGarbage: () => this.#free(this.#ffi.QTS_NewObject(this.#context)),
    };
  }

  /** Answers a request. To C, no value means `undefined`. */
  #serve(request: number, args: number, count: number): Pointer {
    const copying = COPYING[request] as readonly Copying[];
    const argument = (index: number): Data =>
      index < count && index < copying.length
        ? this.#receive((args + index * VALUE_BYTES) as Pointer, copying[index] as Copying)
        : undefined;
    try {
      this.#owner.charge(STEPS.crossing);
      const requests = this.#owner.requests() as Record<RequestName, ((...args: Data[]) => Data) | undefined>;
      const reply = requests[NAMES[request] as RequestName]?.(argument(0), argument(1), argument(2), argument(3));
      return reply === undefined ? (0 as Pointer) : this.#send(reply);
    } catch (error) {
      if (error instanceof GuestThrew) return error.exception;
      return this.#applyAndFree(this.#guest.fail, this.#write(this.#owner.refusal(error)));
    }
  }

  /** Copies a value to the host. */
  #receive(value: Pointer, copying: Copying): Data {
    const data = this.#read(value, copying);
    if (data !== NOT_PLAIN) return data;
    const how = this.#write(copying);
    const tree = this.#apply(this.#guest.flatten, value, how);
    this.#free(how);
    if (this.#reader.isException(tree)) throw new GuestThrew(tree);
    const flattened = this.#read(tree, 'flattened');
    this.#free(tree);
    if (flattened === NOT_PLAIN) throw new Misuse('this value cannot be copied, since its built-ins were changed');
    return flattened;
  }

  #read(value: Pointer, copying: Copying | 'flattened'): ReturnType<Reader['read']> {
    const reader = this.#reader;
    const data = reader.read(value, copying);
    this.#owner.charge(reader.values * STEPS.value + Math.floor(reader.characters * STEPS.character));
    return data;
  }

  /** Copies a value to the guest. The result may say that the guest threw. */
  #send(data: Data): Pointer {
    const writer = this.#writer;
    const { values, characters } = writer;
    const value = this.#write(data);
    if (typeof data === 'number') return value;
    const copied = (writer.values - values) * STEPS.value + (writer.characters - characters) * STEPS.character;
    this.#owner.charge(STEPS.crossing + Math.floor(copied));
    return value;
  }

  /** The same for a value of our own, at no cost to the operator. */
  #write(data: Data): Pointer {
    const value = this.#allocate(VALUE_BYTES) as Pointer;
    try {
      this.#writer.write(data, value);
      return value;
    } catch (error) {
      this.#free(value);
      if (error instanceof GuestThrew) return error.exception;
      throw error;
    }
  }

  #blankObject(names: readonly string[]): Pointer {
    const length = blankObjectBytes(names);
    const box = length <= INBOX_BYTES ? this.#inbox : this.#newBuffer(length);
    writeBlankObject(names, this.#bytes, box.address);
    const value = this.#ffi.QTS_bjson_decode(this.#context, box.buffer);
    if (box !== this.#inbox) this.#free(box.buffer);
    return value;
  }

  /** Freeing the ArrayBuffer frees its memory too. */
  #newBuffer(length: number): { address: number; buffer: Pointer } {
    const address = this.#allocate(length);
    return { address, buffer: this.#ffi.QTS_NewArrayBuffer(this.#context, address as never, length) };
  }

  #settle(result: Pointer): Mishap | undefined {
    const ffi = this.#ffi;
    if (this.#reader.isException(result)) return this.#describe(ffi.QTS_ResolveException(this.#context, result));
    while (this.#isJobPending(this.#runtime)) {
      const done = ffi.QTS_ExecutePendingJob(this.#runtime, JOBS_PER_POLL, this.#slots as never);
      this.#free(done);
      if (this.#isJobPending(this.#runtime) && !this.#owner.charge(JOBS_PER_POLL * STEPS.job)) return 'unsettled';
    }
    if (!this.#reader.isObject(result)) return undefined;
    const state: number = ffi.QTS_PromiseState(this.#context, result);
    if (state === REJECTED) return this.#describe(ffi.QTS_PromiseResult(this.#context, result));
    return state === PENDING ? 'unsettled' : undefined;
  }

  #describe(thrown: Pointer): Mishap {
    const dump = this.#ffi.QTS_Dump(this.#context, thrown);
    return { thrown: dump === 0 ? '' : this.#bytes.toString('utf8', dump, this.#bytes.indexOf(0, dump)) };
  }

  #evaluate(source: string, file: string, type: number): Pointer {
    const length = Buffer.byteLength(source);
    const text = this.#allocate(length + 1);
    this.#bytes.write(`${source}\0`, text);
    const result = this.#ffi.QTS_Eval(this.#context, text as never, length, file, 0 as never, type as never);
    this.#release(text);
    return result;
  }

  #apply(callee: Pointer, first: Pointer, second?: Pointer): Pointer {
    this.#words[this.#slots >> 2] = first;
    this.#words[(this.#slots >> 2) + 1] = second ?? 0;
    return this.#call(this.#context, callee, this.#undefined, second ? 2 : 1, this.#slots as never);
  }

  #applyAndFree(callee: Pointer, first: Pointer, second?: Pointer): Pointer {
    // Where an argument could not be made, QuickJS holds the reason as the error of the call.
    if (this.#reader.isException(first)) return first;
    if (second && this.#reader.isException(second)) return second;
    const result = this.#apply(callee, first, second);
    this.#free(first);
    if (second) this.#free(second);
    return result;
  }

  #allocate(bytes: number): number {
    const address = this.#malloc(bytes);
    if (address === 0) throw memoryLimit();
    return address;
  }

  #free(value: Pointer): void {
    this.#freeValue(this.#context, value);
  }
}
