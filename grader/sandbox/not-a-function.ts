// QuickJS does not say what it could not call. Mostly it is a method that the API lacks.
import type { Place } from '../model/errors.ts';
import { nearest } from '../model/nearest.ts';
import type { Context, ListState, MapState, ValueState } from './api.ts';

export const CONTEXT_VALUES: readonly (keyof Context)[] = [
  'key',
  'timestamp',
  'currentWatermark',
  'currentProcessingTime',
  'timeDomain',
];

const CONTEXT_METHODS: readonly (keyof Context)[] = [
  'collect',
  'valueState',
  'listState',
  'mapState',
  'registerEventTimeTimer',
  'deleteEventTimeTimer',
  'registerProcessingTimeTimer',
  'deleteProcessingTimeTimer',
];

const STATE_METHODS: {
  valueState: (keyof ValueState<never>)[];
  listState: (keyof ListState<never>)[];
  mapState: (keyof MapState<never, never>)[];
} = {
  valueState: ['value', 'update', 'clear'],
  listState: ['get', 'add', 'addAll', 'update', 'clear'],
  mapState: ['get', 'contains', 'isEmpty', 'keys', 'values', 'entries', 'put', 'putAll', 'remove', 'clear'],
};

/** `receiver.name(`, where the receiver is a name or the call that opens a state. */
const METHOD_CALL = /(?:(\w+State)(?:<[^()]*>)?\([^()]*\)|(\w+))\.(\w+)(?:<[^()]*>)?\(/g;

/** A sentence for the first call at this place's line that the API lacks, or none. */
export function unknownMethodAt(source: string, { line }: Place): string | undefined {
  const text = source.split('\n')[line - 1]?.slice(0, 500) ?? '';
  const calls = new RegExp(METHOD_CALL);
  for (let call = calls.exec(text); call; call = calls.exec(text)) {
    const { 1: opener, 2: receiver = '', 3: name = '' } = call;
    const advice = /^(ctx|context)$/.test(receiver)
      ? onContext(name)
      : onState(opener ?? openerOf(receiver, source), name);
    if (advice) return advice;
    // The method may itself be the next one's receiver.
    calls.lastIndex = call.index + call[0].lastIndexOf(`.${name}`);
  }
  return undefined;
}

function onContext(name: string): string | undefined {
  if (CONTEXT_METHODS.some((method) => method === name)) return undefined;
  if (CONTEXT_VALUES.some((value) => value === name)) return `ctx.${name} is a value, and takes no parentheses.`;
  const meant = nearest(name, CONTEXT_METHODS);
  return `ctx has no ${name}(). ${meant ? `Did you mean ${meant}()?` : `Its methods are ${CONTEXT_METHODS.join(', ')}.`}`;
}

function onState(opener: string | undefined, name: string): string | undefined {
  const methods: string[] | undefined = Object.entries(STATE_METHODS).find(([kind]) => kind === opener)?.[1];
  if (!methods || methods.includes(name)) return undefined;
  return `A ${opener} has no ${name}(). Its methods are ${methods.join(', ')}.`;
}

/** `listState` for a name that is declared as one. */
function openerOf(name: string, source: string): string | undefined {
  return new RegExp(`\\b${name} = \\w+\\.(\\w+State)(?:<[^()]{0,200}>)?\\([^()]{0,200}\\)(?![.\\w])`).exec(source)?.[1];
}
