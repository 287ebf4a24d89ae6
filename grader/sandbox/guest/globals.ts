import type { Host } from '../protocol.ts';
import { inspect } from './inspect.ts';

const PRINTING = 'log info warn error debug table dir dirxml trace group groupCollapsed';
const SILENT = 'groupEnd time timeLog timeEnd timeStamp count countReset clear profile profileEnd';

/** What an operator expects of JavaScript, and QuickJS lacks. */
export function addGlobals(host: Host): void {
  Object.assign(globalThis, { console: consoleOn(host), structuredClone: host.clone });
  Math.random = host.random;

  // What `using` and decorators look for. esbuild's rewrites fall back on these very symbols.
  for (const name of ['dispose', 'asyncDispose', 'metadata']) {
    if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol.for(`Symbol.${name}`) });
  }

  // QuickJS builds every template string, ours too, by calling this method.
  const { concat } = String.prototype;
  Object.defineProperty(String.prototype, 'concat', { get: () => concat, set: () => {}, configurable: false });
}

function consoleOn(host: Host): object {
  const log = (...values: unknown[]): void => host.log(inspect(values));
  const assert = (holds: unknown, ...values: unknown[]): void =>
    holds ? undefined : log('Assertion failed', ...values);
  const ignore = (): void => {};
  const console: Record<string, unknown> = { assert };
  for (const name of PRINTING.split(' ')) console[name] = log;
  for (const name of SILENT.split(' ')) console[name] = ignore;
  return console;
}
