import { LINE_LENGTH } from '../limits.ts';
import { createCodec } from './codec.ts';
import { createInspector } from './inspect.ts';
import { startRuntime } from './runtime.ts';

/**
 * The code that runs inside QuickJS, before the student's. It is the text of these three functions,
 * so each may use nothing but its parameters and the language's built-ins.
 */
export const GUEST: { readonly file: string; readonly source: string } = {
  file: '<sandbox>',
  source: `'use strict';
    (host) => (${startRuntime})(host, (${createCodec})(), (${createInspector})(${LINE_LENGTH}))`,
};
