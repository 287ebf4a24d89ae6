// The code that runs inside QuickJS, before the student's. The build bundles this folder into one script, so it may
// use the language's built-ins and nothing of Node. Each file takes the built-ins that it needs at once, so that an
// operator which patches them changes nothing.
import type { Context, Element, Operator } from '../api.ts';
import type { Guest, Host } from '../protocol.ts';
import { flatten, revive } from './codec.ts';
import { addGlobals } from './globals.ts';
import { Observer } from './observer.ts';
import { statesOn } from './states.ts';

const { keys, defineProperty } = Object;
const Mistake = TypeError;

const SHAPE = 'export default { keyBy: { … }, processElement(element, ctx) { … } }';

export function start(host: Host): Guest {
  let operator: Operator;
  let key: unknown;
  let observer: Observer | undefined;
  let ctx = contextOn(host, () => key);
  // Flink's is a method, so that spelling works too. In a sum it still counts as the time.
  const clockAsMethod = { value: Object.assign(host.currentProcessingTime, { valueOf: host.currentProcessingTime }) };
  addGlobals(host);

  return {
    adopt({ default: exported }, callsClock) {
      operator = operatorOf(exported as Operator | undefined);
      host.tables(keys(operator.keyBy));
      if (callsClock) defineProperty(ctx, 'currentProcessingTime', clockAsMethod);
    },
    element(element) {
      const { table, row } = element;
      observer?.watch(observer.watch(element, 'element').row, 'row');
      const given = operator.keyBy[table]?.(row);
      if (given === undefined) {
        throw new Mistake(`keyBy.${table} gave undefined. The columns of ${table} are ${keys(row).join(', ')}`);
      }
      key = host.setKey<unknown>(given) ?? given;
      const result = operator.processElement(element as Element, ctx);
      observer?.endCall();
      return result;
    },
    timer(time, keyOfTimer) {
      key = keyOfTimer;
      if (!operator.onTimer) observer?.host.noteMiss('operator', 'onTimer');
      const result = operator.onTimer?.(time, ctx);
      observer?.endCall();
      return result;
    },
    observe() {
      const callsClock = typeof ctx.currentProcessingTime === 'function';
      observer = new Observer(host);
      ctx = observer.watch(
        contextOn(observer.host, () => key),
        'ctx',
      );
      if (callsClock) defineProperty(ctx, 'currentProcessingTime', clockAsMethod);
    },
    fail(message) {
      throw new Mistake(message);
    },
    flatten,
    revive,
  };
}

function contextOn(host: Host, key: () => unknown): Context<unknown> {
  const { collect, registerEventTimeTimer, deleteEventTimeTimer, registerProcessingTimeTimer } = host;
  const { deleteProcessingTimeTimer, timestamp, currentWatermark, currentProcessingTime, timeDomain } = host;
  const ctx = {
    collect,
    registerEventTimeTimer,
    deleteEventTimeTimer,
    registerProcessingTimeTimer,
    deleteProcessingTimeTimer,
    ...statesOn(host),
  };
  const getters = { key, timestamp, currentWatermark, currentProcessingTime, timeDomain };
  for (const [name, get] of Object.entries(getters)) {
    defineProperty(ctx, name, { get, enumerable: true, configurable: true });
  }
  return ctx as Context<unknown>;
}

function operatorOf(exported: Operator | undefined): Operator {
  if (typeof exported?.processElement !== 'function' || typeof exported.keyBy !== 'object' || !exported.keyBy) {
    throw { name: 'NotAnOperator', message: `The file must export its operator: ${SHAPE}` };
  }
  const tables = keys(exported.keyBy);
  for (let i = 0; i < tables.length; i++) {
    if (typeof exported.keyBy[tables[i] as string] === 'function') continue;
    const message = `keyBy.${tables[i]} must be a function from a row to its key, such as (row) => row.id`;
    throw { name: 'NotAnOperator', message };
  }
  return exported;
}
