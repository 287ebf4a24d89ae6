import { cp, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

/** Replaces a folder with the bundle of some entry points. */
export async function bundle(entryPoints, outdir) {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // tinypool starts its workers from files beside its own.
    external: ['@duckdb/node-bindings', 'tinypool'],
    // Bundled CommonJS packages call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    logLevel: 'warning',
    metafile: true,
  });
  await writeFile(`${outdir}/LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)));
  // The bridge to Flink is compiled on the user's machine.
  await cp('grader/flink/java', `${outdir}/java`, { recursive: true });
}
