import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const FOLDER = 'grader/sandbox/guest';

/** Bundles the code that runs inside QuickJS, and makes a module of its text. */
export async function buildGuest() {
  const { outputFiles } = await build({
    stdin: { contents: "import { start } from './main.ts'; exported = start;", resolveDir: FOLDER },
    bundle: true,
    write: false,
    platform: 'neutral',
    target: 'es2023',
    // QuickJS keeps each function's text, which every restart would copy.
    minify: true,
  });
  const script = `(() => {'use strict'; let exported; ${outputFiles[0].text}; return exported; })()`;
  await writeFile(`${FOLDER}/script.generated.js`, `export const GUEST_SCRIPT = ${JSON.stringify(script)};\n`);
}
