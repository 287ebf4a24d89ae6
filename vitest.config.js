import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => {
  // No test measures speed: the time-outs only end a hang, and leave room for a busy machine.
  const [include, timeout] =
    mode === 'package' ? ['scripts/package.test.js', 900_000] : ['grader/**/*.test.ts', 180_000];
  return { test: { include: [include], testTimeout: timeout, hookTimeout: timeout, env: { ROWKIND_STRICT: '1' } } };
});
