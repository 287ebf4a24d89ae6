import type { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
import { STACK_BYTES } from '../limits.ts';
import { Heap, type Image } from './heap.ts';
import type { Emscripten, Wasm } from './wasm.ts';

type Pointer = ReturnType<QuickJSFFI['QTS_NewObject']>;
type Borrowed = ReturnType<QuickJSFFI['QTS_GetUndefined']>;

/** The other side of the code that runs inside. */
export interface Host {
  answer(request: string): string | undefined;
  /** Called after every `STEPS_PER_POLL` steps. */
  shouldStop(): boolean;
}

/** How a call ended, if not well: what was thrown, as JSON where it can be, or a promise that nothing will settle. */
export type Mishap = { readonly thrown: string } | 'unsettled';

export const STEPS_PER_POLL = 10_000;

/** A promise job takes as long as hundreds of steps. */
const JOBS_PER_POLL = 25;

const [SCRIPT, MODULE] = [0, 1];
const [PENDING, FULFILLED, REJECTED] = [0, 1, 2];

/**
 * One QuickJS context, through its C interface: a handle that a wrapper keeps on the host would not survive `restore`.
 * Only strings cross the border. The interface brands each kind of pointer and flag, hence `as never`.
 */
export class QuickJS {
  readonly heap: Heap;
  /** The context with the guest runtime in it, and nothing of any student. */
  readonly blank: Image;
  readonly #emscripten: Emscripten;
  readonly #ffi: QuickJSFFI;
  readonly #bytes: Buffer;
  readonly #host: Host;
  readonly #runtime: ReturnType<QuickJSFFI['QTS_NewRuntime']>;
  readonly #context: ReturnType<QuickJSFFI['QTS_NewContext']>;
  /** Room for one pointer, where C wants an array of them or somewhere to write one. */
  readonly #slot: number;
  readonly #entry: Pointer;

  /** The guest is the source of a function that takes the host's `answer`, and returns the function to `call`. */
  constructor({ emscripten, ffi, buffer }: Wasm, guest: { source: string; file: string }, host: Host) {
    [this.#emscripten, this.#ffi, this.#bytes, this.#host] = [emscripten, ffi, Buffer.from(buffer), host];
    this.heap = new Heap(buffer, emscripten);
    emscripten.callbacks = {
      callFunction: (_asyncify, _context, _this, _count, args) => {
        const reply = host.answer(this.#read(ffi.QTS_ArgvGetJSValueConstPointer(args, 0)));
        return reply === undefined ? (0 as never) : this.#newString(reply);
      },
      shouldInterrupt: () => (host.shouldStop() ? 1 : 0),
      freeHostRef: () => {},
      // There is no module loader, so these are never called.
      loadModuleSource: () => 0 as never,
      normalizeModule: () => 0 as never,
    };
    this.#slot = emscripten._malloc(4);
    this.#runtime = ffi.QTS_NewRuntime();
    ffi.QTS_RuntimeSetMaxStackSize(this.#runtime, STACK_BYTES);
    this.#context = ffi.QTS_NewContext(this.#runtime, 0 as never);
    const answer = ffi.QTS_NewFunction(this.#context, 'host', 1, false, 1 as never);
    this.#entry = this.#apply(this.#evaluate(guest.source, guest.file, SCRIPT), answer);
    ffi.QTS_RuntimeEnableInterruptHandler(this.#runtime);
    this.blank = this.heap.save();
  }

  /** Evaluates an ES module, and calls the guest with its exports. */
  load(source: string, file: string): Mishap | undefined {
    const result = this.#evaluate(source, file, MODULE);
    const mishap = this.#settle(result);
    if (mishap) return mishap;
    const awaited = this.#ffi.QTS_PromiseState(this.#context, result) === FULFILLED;
    return this.#settle(
      this.#apply(this.#entry, awaited ? this.#ffi.QTS_PromiseResult(this.#context, result) : result),
    );
  }

  /** Calls the guest, and runs the promise jobs that follow. */
  call(message: string): Mishap | undefined {
    const argument = this.#newString(message);
    const result = this.#apply(this.#entry, argument);
    const mishap = this.#settle(result);
    this.#ffi.QTS_FreeValuePointer(this.#context, argument);
    this.#ffi.QTS_FreeValuePointer(this.#context, result);
    return mishap;
  }

  #settle(result: Pointer): Mishap | undefined {
    const ffi = this.#ffi;
    const exception = ffi.QTS_ResolveException(this.#context, result);
    if (exception) return this.#describe(exception);
    while (ffi.QTS_IsJobPending(this.#runtime)) {
      const done = ffi.QTS_ExecutePendingJob(this.#runtime, JOBS_PER_POLL, this.#slot as never);
      ffi.QTS_FreeValuePointer(this.#context, done);
      if (ffi.QTS_IsJobPending(this.#runtime) && this.#host.shouldStop()) return 'unsettled';
    }
    const state: number = ffi.QTS_PromiseState(this.#context, result);
    if (state === REJECTED) return this.#describe(ffi.QTS_PromiseResult(this.#context, result));
    return state === PENDING ? 'unsettled' : undefined;
  }

  #describe(thrown: Pointer): Mishap {
    return { thrown: this.#readBytes(this.#ffi.QTS_Dump(this.#context, thrown)) };
  }

  #evaluate(source: string, file: string, type: number): Pointer {
    return this.#withBytes(source, (text, length) =>
      this.#ffi.QTS_Eval(this.#context, text as never, length, file, 0 as never, type as never),
    );
  }

  #apply(callee: Pointer, argument: Pointer): Pointer {
    this.#bytes.writeUInt32LE(argument, this.#slot);
    return this.#ffi.QTS_Call(this.#context, callee, this.#ffi.QTS_GetUndefined(), 1, this.#slot as never);
  }

  #newString(text: string): Pointer {
    return this.#withBytes(text, (bytes) => this.#ffi.QTS_NewString(this.#context, bytes as never));
  }

  #withBytes(text: string, use: (pointer: number, length: number) => Pointer): Pointer {
    const length = Buffer.byteLength(text);
    const pointer = this.#emscripten._malloc(length + 1);
    if (pointer === 0) throw new RangeError('The memory is full');
    this.#bytes.write(text, pointer);
    this.#bytes[pointer + length] = 0;
    const result = use(pointer, length);
    this.#emscripten._free(pointer);
    return result;
  }

  #read(value: Borrowed): string {
    const pointer = this.#ffi.QTS_GetString(this.#context, value);
    const text = this.#readBytes(pointer);
    this.#ffi.QTS_FreeCString(this.#context, pointer);
    return text;
  }

  #readBytes(pointer: number): string {
    return pointer === 0 ? '' : this.#bytes.toString('utf8', pointer, this.#bytes.indexOf(0, pointer));
  }
}
