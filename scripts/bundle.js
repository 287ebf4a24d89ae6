import { cp, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

/** iconv-lite's tables for East Asian encodings: half a megabyte that no BOM can ask for, and every start would read. */
const withoutEncodingTables = {
  name: 'without-encoding-tables',
  setup: ({ onLoad }) => onLoad({ filter: /iconv-lite.encodings.tables./ }, () => ({ contents: '[]', loader: 'json' })),
};

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // esbuild and tinypool start their processes from files beside their own.
  external: ['@duckdb/node-bindings', 'esbuild', 'tinypool'],
  // Its main file finds its parts at run time.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // write-file-atomic mixes this into the name of a draft.
  define: { __filename: 'process.execPath' },
  plugins: [withoutEncodingTables],
  logLevel: 'warning',
  metafile: true,
};

/** Replaces a folder with ES modules for some entry points, and with a script for each of `scripts`. */
export async function bundle(entryPoints, outdir, scripts = {}) {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    ...OPTIONS,
    entryPoints,
    outdir,
    splitting: true,
    format: 'esm',
    // Bundled CommonJS packages call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
  const inputs = Object.keys(metafile.inputs);
  for (const [name, entry] of Object.entries(scripts))
    inputs.push(...(await script(entry, `${outdir}/${name}.script.js`)));
  await writeFile(`${outdir}/LICENSES.txt`, licencesOf(inputs));
  // The bridge to Flink is compiled on the user's machine.
  await cp('grader/flink/java', `${outdir}/java`, { recursive: true });
}

/**
 * Writes one function for grader/cli/launch.ts, since Node 20 can cache the compiled code of a script and not of a
 * module. What is loaded with `await import()` still runs only when it is asked for. Returns the files that went in.
 */
async function script(entry, outfile) {
  const { metafile, outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [entry],
    // A script is read whole at each start, so the workbench stays out of it.
    external: [...OPTIONS.external, './open.js'],
    write: false,
    minifyWhitespace: true,
    format: 'cjs',
    define: { ...OPTIONS.define, 'import.meta.url': '__url' },
  });
  // A cached script cannot call import() itself.
  const [{ imports }] = Object.values(metafile.outputs);
  let code = outputFiles[0].text;
  for (const path of new Set(imports.map((one) => one.path)))
    code = code.replaceAll(`import("${path}")`, `__import("${path}")`);
  // One character beyond ASCII, as in a regular expression, would have V8 hold the whole script at two bytes each.
  code = code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  await writeFile(outfile, `(function (require, __import, __url) {'use strict';\n${code}\n})`);
  return Object.keys(metafile.inputs);
}
