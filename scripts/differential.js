// Bundles the differential tester outside dist/, so that it is not shipped, and runs it.
import { bundle } from './bundle.js';

await bundle({ main: 'grader/differential/main.ts' }, '.cache/differential');
await import('../.cache/differential/main.js');
