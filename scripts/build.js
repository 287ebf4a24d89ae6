// Generates code, then bundles grader/ into dist/.

import { buildGrammar } from './build-grammar.js';
import { buildGuest } from './build-guest.js';
import { buildPages } from './build-pages.js';
import { buildTypes } from './build-types.js';
import { bundle } from './bundle.js';
import { generateValidators } from './generate-validators.js';

await buildGrammar();
await buildGuest();
await generateValidators();
await bundle(
  {
    grade: 'grader/cli/launch.ts',
    index: 'grader/index.ts',
    action: 'grader/cli/action.ts',
    autograder: 'grader/cli/autograder.ts',
    'class-worker': 'grader/gradebook/grade/worker.ts',
    open: 'grader/cli/open.ts',
    'workbench-worker': 'grader/workbench/worker.ts',
    'check-worker': 'grader/authoring/check-worker.ts',
  },
  'dist',
  { main: 'grader/cli/main.ts' },
);
await buildPages('dist');
buildTypes();
