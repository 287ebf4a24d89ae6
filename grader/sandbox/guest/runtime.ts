import type { Context, ListState, MapState, Operator, StateOptions, ValueState } from '../api.ts';
import type { Command } from '../protocol.ts';
import type { Codec } from './codec.ts';

/**
 * Runs inside QuickJS: the operator API, as requests to the host (see protocol.ts).
 * It returns the function that the host calls, first with the module's exports and then with each command.
 */
export function startRuntime(
  host: (request: string) => string | undefined,
  { encode, encodeKey, encodeRow, decode, decodeEach }: Codec,
  inspect: (values: unknown[]) => string,
): (message: string | { default?: Operator }) => unknown {
  const { stringify } = JSON;
  const { keys } = Object;
  const { isArray } = Array;
  const Mistake = TypeError;

  let operator: Operator;
  const current = { key: undefined as unknown, timestamp: 0, watermark: 0 };

  function ask(request: string): string | undefined {
    const reply = host(request);
    if (reply?.[0] === '!') throw new Mistake(reply.slice(1));
    return reply;
  }

  function read(request: string): unknown {
    const reply = ask(request);
    return reply === undefined ? undefined : decode(reply);
  }

  function named(kind: string, name: unknown): string {
    if (typeof name !== 'string') throw new Mistake(`${kind}State needs a name, as in ctx.${kind}State('seen')`);
    return `${kind} state ${stringify(name)}`;
  }

  function ttlOf(options: StateOptions | undefined): string {
    if (options === undefined) return '';
    if (typeof options !== 'object') throw new Mistake("the options of a state are an object, as in { ttl: '1h' }");
    return options?.ttl === undefined ? '' : stringify(`${options.ttl}`);
  }

  function valueState<T>(name: string, options?: StateOptions): ValueState<T> {
    const state = named('value', name);
    const ttl = ttlOf(options);
    return {
      value: () => read(`get\n${state}\n`) as T | undefined,
      update: (value) =>
        void ask(value === undefined ? `clear\n${state}` : `put\n${state}\n\n${encode(value)}\n${ttl}`),
      clear: () => void ask(`clear\n${state}`),
    };
  }

  function listState<T>(name: string, options?: StateOptions): ListState<T> {
    const state = named('list', name);
    const ttl = ttlOf(options);
    return {
      get: () => decodeEach(ask(`values\n${state}`) as string) as T[],
      add: (element) => void ask(`add\n${state}\n${encode(element)}\n${ttl}`),
      update(elements) {
        if (!isArray(elements)) throw new Mistake("a list state's update takes an array; add takes one element");
        let request = `replace\n${state}\n${ttl}`;
        for (let i = 0; i < elements.length; i++) request += `\n${encode(elements[i])}`;
        ask(request);
      },
      clear: () => void ask(`clear\n${state}`),
    };
  }

  function mapState<K, V>(name: string, options?: StateOptions): MapState<K, V> {
    const state = named('map', name);
    const ttl = ttlOf(options);
    return {
      get: (key) => read(`get\n${state}\n${encodeKey(key)}`) as V | undefined,
      put: (key, value) => void ask(`put\n${state}\n${encodeKey(key)}\n${encode(value)}\n${ttl}`),
      remove: (key) => void ask(`remove\n${state}\n${encodeKey(key)}`),
      entries() {
        const flat = decodeEach(ask(`entries\n${state}`) as string);
        const entries: [K, V][] = [];
        for (let i = 0; i < flat.length; i += 2) entries[i / 2] = [flat[i] as K, flat[i + 1] as V];
        return entries;
      },
      clear: () => void ask(`clear\n${state}`),
    };
  }

  function collect(row: object, kind: string = '+I'): void {
    if (typeof row !== 'object' || row === null || isArray(row)) {
      throw new Mistake('collect takes a row as an object, with one property for each output column');
    }
    ask(`collect\n${stringify(`${kind}`)}\n${encodeRow(row)}`);
  }

  function timer(action: string, time: unknown): void {
    // biome-ignore lint/suspicious/noSelfCompare: Number.isNaN may have been patched.
    if (typeof time !== 'number' || time !== time) {
      throw new Mistake(`${action}EventTimeTimer takes epoch milliseconds, and got ${inspect([time])}`);
    }
    ask(`${action}\n${time}`);
  }

  const ctx: Context<unknown> = {
    get key() {
      return current.key;
    },
    get timestamp() {
      return current.timestamp;
    },
    get currentWatermark() {
      return current.watermark;
    },
    registerEventTimeTimer: (time) => timer('register', time),
    deleteEventTimeTimer: (time) => timer('delete', time),
    collect,
    valueState,
    listState,
    mapState,
  };

  function adopt(exported: Operator | undefined): void {
    const shape = 'export default { keyBy: { … }, processElement(element, ctx) { … } }';
    if (typeof exported?.processElement !== 'function' || typeof exported.keyBy !== 'object' || !exported.keyBy) {
      throw { name: 'NotAnOperator', message: `The file must export its operator: ${shape}` };
    }
    const tables = keys(exported.keyBy);
    for (let i = 0; i < tables.length; i++) {
      if (typeof exported.keyBy[tables[i] as string] === 'function') continue;
      const message = `keyBy.${tables[i]} must be a function from a row to its key, such as (row) => row.id`;
      throw { name: 'NotAnOperator', message };
    }
    operator = exported;
    ask(`tables\n${encode(tables)}`);
  }

  function obey(command: Command): unknown {
    current.watermark = command[1];
    current.timestamp = command[2] as number;
    if (command[0] === 'timer') {
      current.key = command[3];
      return operator.onTimer?.(command[2], ctx);
    }
    const { 3: table, 4: kind, 5: row } = command;
    const key = operator.keyBy[table]?.(row);
    if (key === undefined) {
      throw new Mistake(`keyBy.${table} gave undefined. The columns of ${table} are ${keys(row).join(', ')}`);
    }
    const text = encodeKey(key);
    current.key = typeof key === 'object' ? decode(text) : key;
    ask(`key\n${text}`);
    return operator.processElement({ table, kind, row }, ctx);
  }

  const log = (...values: unknown[]): void => void ask(`log\n${stringify(inspect(values))}`);
  const assert = (holds: unknown, ...values: unknown[]): void =>
    holds ? undefined : log('Assertion failed', ...values);
  const console: Record<string, unknown> = { assert };
  const printing = 'log info warn error debug table dir dirxml trace group groupCollapsed';
  const silent = 'groupEnd time timeLog timeEnd timeStamp count countReset clear profile profileEnd';
  for (const name of printing.split(' ')) console[name] = log;
  for (const name of silent.split(' ')) console[name] = () => {};
  Object.assign(globalThis, {
    console,
    structuredClone: (value: unknown) => decode(encode(value)),
  });
  // What `using` and decorators look for. esbuild's rewrites fall back on these very symbols.
  for (const name of ['dispose', 'asyncDispose', 'metadata']) {
    if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol.for(`Symbol.${name}`) });
  }
  // QuickJS builds every template string, ours too, by calling this method.
  const { concat } = String.prototype;
  Object.defineProperty(String.prototype, 'concat', { get: () => concat, set: () => {}, configurable: false });
  Math.random = () => read('random') as number;

  return (message) => (typeof message === 'string' ? obey(decode(message) as Command) : adopt(message.default));
}
