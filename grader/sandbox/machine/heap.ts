/** The size of the C stack in this build of QuickJS. Memory holds static data, then the stack, then the heap. */
const C_STACK_BYTES = 5 * 1024 * 1024;

const PROBE_BYTES = 128 * 1024;

export interface Allocator {
  _malloc(size: number): number;
  _free(pointer: number): void;
}

/** All that QuickJS holds between two calls. */
export interface Image {
  readonly statics: Uint8Array;
  readonly heap: Uint8Array;
}

/** Saves and restores the used part of the memory, which is a hundred times quicker than starting QuickJS afresh. */
export class Heap {
  readonly #bytes: Uint8Array;
  readonly #words: Uint32Array;
  readonly #start: number;
  /** Which word holds the end of the heap. That end never moves back, so nothing past it was ever written. */
  readonly #endWord: number;

  constructor(buffer: ArrayBuffer, allocator: Allocator) {
    this.#bytes = new Uint8Array(buffer);
    this.#words = new Uint32Array(buffer);
    const first = allocator._malloc(1);
    this.#start = first - 1024;

    // The end is not exported. Of the static words that change when the heap grows, it is the greatest.
    const before = this.#words.slice(0, this.#staticsEnd / 4);
    const probe = allocator._malloc(PROBE_BYTES);
    const changed = before.map((word, index) => (this.#words[index] === word ? 0 : (this.#words[index] ?? 0)));
    this.#endWord = changed.indexOf(changed.reduce((a, b) => Math.max(a, b)));
    const slack = this.#end - probe - PROBE_BYTES;
    if (slack < 0 || slack > PROBE_BYTES) throw new Error('This build of QuickJS lays out its memory in a new way');
    allocator._free(probe);
  }

  save(): Image {
    return { statics: this.#bytes.slice(0, this.#staticsEnd), heap: this.#bytes.slice(this.#start, this.#end) };
  }

  /** Also wipes whatever was allocated since. */
  restore({ statics, heap }: Image): void {
    this.#bytes.fill(0, this.#start + heap.length, this.#end);
    this.#bytes.set(statics);
    this.#bytes.set(heap, this.#start);
  }

  get #staticsEnd(): number {
    return this.#start - C_STACK_BYTES + 4096;
  }

  get #end(): number {
    return this.#words[this.#endWord] ?? 0;
  }
}
