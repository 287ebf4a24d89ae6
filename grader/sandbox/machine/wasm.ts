import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import emscriptenModule from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
import { MEMORY_BYTES } from '../limits.ts';

type Imports = Record<string, Record<string, unknown>>;

/** Node has it, but only the browser's type library declares it. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Instance: new (module: object, imports: Imports) => { exports: object };
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(): never };
};

export type Emscripten = ConstructorParameters<typeof QuickJSFFI>[0];

export interface Wasm {
  readonly emscripten: Emscripten;
  readonly ffi: QuickJSFFI;
  readonly buffer: ArrayBuffer;
}

/** All that QuickJS learns of the world, and tells it, besides its callbacks. */
export interface Platform {
  now(): number;
  outOfMemory(): void;
}

/** The package declares this ES module as if it were CommonJS. */
const loadEmscripten = emscriptenModule as unknown as (options: object) => Promise<Emscripten>;

const PAGE_BYTES = 65_536;

/** The numbers in a C `struct tm`, the offset from UTC among them. */
const TM_BYTES = 40;

let compiled: Promise<object> | undefined;

/** Starts the WebAssembly module with a fixed memory, the platform's clock, and UTC for its time zone. */
export async function instantiate(platform: Platform): Promise<Wasm> {
  compiled ??= compile();
  const module = await compiled;
  // QuickJS's own memory limit does not hold. Pages that are never touched cost nothing.
  const memory = new WebAssembly.Memory({ initial: MEMORY_BYTES / PAGE_BYTES, maximum: MEMORY_BYTES / PAGE_BYTES });
  memory.grow = () => {
    platform.outOfMemory();
    throw new RangeError('The memory is full');
  };
  const emscripten = await loadEmscripten({
    wasmMemory: memory,
    instantiateWasm(imports: Imports, onSuccess: (instance: object) => void) {
      replaceImport(imports, 'Date.now()', () => platform.now());
      replaceImport(imports, '.getSeconds()', (_time: bigint, tm: number) => {
        new Uint8Array(memory.buffer, tm, TM_BYTES).fill(0);
      });
      const instance = new WebAssembly.Instance(module, imports);
      onSuccess(instance);
      return instance.exports;
    },
  });
  return { emscripten, ffi: new QuickJSFFI(emscripten), buffer: memory.buffer };
}

async function compile(): Promise<object> {
  const file = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  return WebAssembly.compile(await readFile(file));
}

/** The imports' names are minified, so one is known by what it calls. */
function replaceImport(imports: Imports, call: string, replacement: unknown): void {
  for (const functions of Object.values(imports)) {
    const name = Object.keys(functions).find((key) => String(functions[key]).includes(call));
    if (name === undefined) continue;
    functions[name] = replacement;
    return;
  }
  throw new Error(`This build of QuickJS has no import that calls ${call}`);
}
