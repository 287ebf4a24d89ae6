import { defineConfig } from 'vitest/config';

export default defineConfig({
  // No test measures speed: the time-outs only end a hang, and leave room for a busy machine.
  test: { include: ['grader/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
});
