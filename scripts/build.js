// Generates code, then bundles grader/ into dist/.
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { buildGrammar } from './build-grammar.js';
import { buildTypes } from './build-types.js';
import { generateValidators } from './generate-validators.js';

await buildGrammar();
await generateValidators();
await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    grade: 'grader/cli/main.ts',
    index: 'grader/index.ts',
    action: 'grader/cli/action.ts',
    autograder: 'grader/cli/autograder.ts',
    'class-worker': 'grader/grading/class/worker.ts',
    'check-worker': 'grader/authoring/check-worker.ts',
  },
  outdir: 'dist',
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
});
buildTypes();
