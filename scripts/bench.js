// Bundles the benchmark outside dist/, so that it is not shipped, and runs it.
import { bundle } from './bundle.js';

await bundle(['grader/bench/main.ts', 'grader/bench/cold-flink.ts', 'grader/bench/replay-stream.ts'], '.cache/bench');
await import('../.cache/bench/main.js');
