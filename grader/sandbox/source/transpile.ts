import { type Message, stop, type TransformOptions, type TransformResult, transform } from 'esbuild';
import { type Place, Unsupported } from '../../model/errors.ts';
import { timeOut } from '../../model/time-out.ts';
import { TRANSPILE_SECONDS } from '../limits.ts';
import { shorten } from '../log.ts';
import { strayImport, unusedImports } from './imports.ts';
import { type Module, syntaxError } from './module.ts';

/** QuickJS has all of ES2023. Decorators, `accessor` and `using` are newer, so esbuild rewrites them. */
const OPTIONS: TransformOptions = { loader: 'ts', target: 'es2023', legalComments: 'none', logLevel: 'silent' };

export async function transpile(source: string): Promise<Module> {
  const { code, map } = await run(source, { sourcemap: true, sourcesContent: false });
  await refuseUnusedImports(source);
  return { source, code, map };
}

/** An import that is used as a value fails on loading, and one that is used as a type is harmless. This is the rest. */
async function refuseUnusedImports(source: string): Promise<void> {
  const unused = unusedImports(source);
  if (unused.length === 0) return;
  // This keeps every real import, and writes each string on one line.
  const { code } = await run(source, {
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    supported: { 'template-literal': false },
  });
  const imported = [...code.matchAll(/^(?:import .*|\}) from "(.*)";$/gm)].map(([, from]) => from);
  const stray = unused.find(({ from }) => imported.includes(from));
  if (stray) throw strayImport(stray.from, stray.place);
}

/** esbuild is a process of its own. If it is killed or gives no answer, a new one gets a second try. */
async function run(source: string, options: TransformOptions, triesLeft = 1): Promise<TransformResult> {
  let cancel: (() => void) | undefined;
  const silence = new Promise<never>((_, reject) => {
    cancel = timeOut(TRANSPILE_SECONDS * 1000, () => reject(new Error(`It gave no answer in ${TRANSPILE_SECONDS} s`)));
  });
  try {
    return await Promise.race([transform(source, { ...OPTIONS, ...options }), silence]);
  } catch (error) {
    const { errors: [refusal] = [], message } = error as Error & { errors?: Message[] };
    if (refusal?.location) throw syntaxError(refusal.text, placeOf(refusal.location));
    await stop();
    if (triesLeft > 0) return await run(source, options, triesLeft - 1);
    throw new Unsupported(`esbuild, which turns TypeScript into JavaScript, failed twice. ${shorten(message)}.`);
  } finally {
    cancel?.();
  }
}

/** esbuild counts a line's bytes. */
function placeOf({ line, column, lineText }: NonNullable<Message['location']>): Place {
  return { line, column: Buffer.from(lineText).toString('utf8', 0, column).length + 1 };
}
