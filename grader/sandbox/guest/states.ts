import type { Context, ListState, MapState, StateOptions, ValueState } from '../api.ts';
import type { Host } from '../protocol.ts';

const { stringify } = JSON;
const { isArray } = Array;
const { create } = Object;
const Mistake = TypeError;

/** An operator may make up a name for every window, so only this many handles of a kind are kept. */
const KEPT_HANDLES = 64;

type Ttl = string | undefined;

/** The methods of `ctx` that give a handle to state. A handle holds nothing but the state's name and its TTL. */
export function statesOn(host: Host): Pick<Context, 'valueState' | 'listState' | 'mapState'> {
  const { get, contains, isEmpty, keys, values, entries, put, add, replace, remove, clear } = host;

  const valueState = <T>(state: string, ttl: Ttl): ValueState<T> => ({
    value: () => get(state, null),
    update: (value) => (value === undefined ? clear(state) : put(state, null, value, ttl)),
    clear: () => clear(state),
  });

  const listState = <T>(state: string, ttl: Ttl): ListState<T> => ({
    get: () => values(state),
    add: (element) => add(state, element, ttl),
    addAll(elements) {
      for (const element of arrayFor('addAll', elements)) add(state, element, ttl);
    },
    update: (elements) => replace(state, arrayFor('update', elements), ttl),
    clear: () => clear(state),
  });

  const mapState = <K, V>(state: string, ttl: Ttl): MapState<K, V> => ({
    get: (key) => get(state, key),
    contains: (key) => contains(state, key),
    isEmpty: () => isEmpty(state),
    keys: () => keys(state),
    values: () => values(state),
    entries: () => entries(state),
    put: (key, value) => put(state, key, value, ttl),
    putAll(pairs) {
      for (const [key, value] of pairs) put(state, key, value, ttl);
    },
    remove: (key) => remove(state, key),
    clear: () => clear(state),
  });

  return {
    valueState: opener('value', valueState),
    listState: opener('list', listState),
    mapState: opener('map', mapState),
  } as ReturnType<typeof statesOn>;
}

/** Making a handle takes longer than using it, and an operator asks for the same few at every event. */
function opener<T>(kind: string, make: (state: string, ttl: Ttl) => T): (name: string, options?: StateOptions) => T {
  const kept: Record<string, { handle: T; ttl: Ttl }> = create(null);
  let count = 0;
  return (name, options) => {
    if (typeof name !== 'string') throw new Mistake(`${kind}State needs a name, as in ctx.${kind}State('seen')`);
    const ttl = options === undefined ? undefined : ttlOf(options);
    const known = kept[name];
    if (known !== undefined && known.ttl === ttl) return known.handle;
    const handle = make(`${kind} state ${stringify(name)}`, ttl);
    if (count++ < KEPT_HANDLES) kept[name] = { handle, ttl };
    return handle;
  };
}

function ttlOf(options: StateOptions | null): Ttl {
  if (typeof options !== 'object') throw new Mistake("the options of a state are an object, as in { ttl: '1h' }");
  const ttl = options?.ttl;
  return ttl === undefined || typeof ttl === 'string' ? ttl : `${ttl}`;
}

function arrayFor<T>(method: string, elements: readonly T[]): readonly T[] {
  if (!isArray(elements)) throw new Mistake(`a list state's ${method} takes an array; add takes one element`);
  return elements;
}
