import { InvalidSubmission, type Place } from '../model/errors.ts';
import { memoryLimit, stackLimit } from './allowances.ts';
import { shorten } from './log.ts';
import { unknownMethodAt } from './not-a-function.ts';
import { importPlace, strayImport } from './source/imports.ts';
import { MODULE_NAME, type Module, sourcePlace, syntaxError } from './source/module.ts';

interface Thrown {
  readonly name?: unknown;
  readonly message?: unknown;
  readonly stack?: unknown;
}

const NO_NODE = 'An operator runs in a sandbox, with no files, network or process.';

/** For the globals that people reach for. */
const ADVICE: Readonly<Record<string, string>> = {
  process: NO_NODE,
  fetch: NO_NODE,
  Buffer: NO_NODE,
  require: 'An operator is one file, and can import nothing.',
  module: 'Write export default { … } in place of module.exports.',
  setTimeout: 'To act later, call ctx.registerEventTimeTimer or ctx.registerProcessingTimeTimer.',
  setInterval: 'To act later, call ctx.registerEventTimeTimer or ctx.registerProcessingTimeTimer.',
};

/** The error for the student, from QuickJS's dump of what was thrown. */
export function crashOf(dump: string, module: Module): InvalidSubmission {
  const { name, message, stack } = read(dump);
  const place = placeOf(dump, module);
  if (typeof message !== 'string') return new InvalidSubmission('crash', `The operator threw ${shorten(dump)}.`, place);
  if (message === 'stack overflow') return stackLimit(place);
  if (name === 'InternalError' && /out of memory|too long/.test(message)) return memoryLimit(place);

  if (name === 'NotAnOperator') return new InvalidSubmission('not-an-operator', `${shorten(message)}.`);
  // What QuickJS's parser refuses lies in the file, and in no function.
  if (name === 'SyntaxError' && String(stack).trimStart().startsWith(`at ${MODULE_NAME}:`)) {
    return syntaxError(message, place);
  }

  const imported = /^could not load module '(.*)'/.exec(message)?.[1];
  if (imported !== undefined) return strayImport(imported, importPlace(imported, module.source));

  const missing = /^'?(\w+)'? is not defined$/.exec(message)?.[1] ?? '';
  const lacking = place && message.endsWith('not a function') ? unknownMethodAt(module.source, place) : undefined;
  const advice = Object.hasOwn(ADVICE, missing) ? ADVICE[missing] : lacking;
  const reason = shorten(`${typeof name === 'string' ? name : 'Error'}: ${message}`).replace(/\.$/, '');
  return new InvalidSubmission('crash', `The operator threw ${reason}.${advice ? ` ${advice}` : ''}`, place);
}

/** The innermost place in the student's own file, on the stack of what was thrown. */
export function placeOf(dump: string, module: Module): Place | undefined {
  const { stack } = read(dump);
  return typeof stack === 'string' ? placeOnStack(stack, module) : undefined;
}

export function placeOnStack(stack: string, module: Module): Place | undefined {
  for (const frame of stack.split('\n', 100)) {
    if (!frame.includes(`${MODULE_NAME}:`)) continue;
    const [, line, column] = /:(\d+):(\d+)\)?$/.exec(frame) ?? [];
    const place = line && sourcePlace(module, { line: Number(line), column: Number(column) });
    if (place) return place;
  }
  return undefined;
}

function read(dump: string): Thrown {
  try {
    return JSON.parse(dump) ?? {};
  } catch {
    // What JSON cannot hold is dumped as plain text.
    return {};
  }
}
