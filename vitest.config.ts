import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{sim,bench,props,reports,cli}/**/*.test.ts'],
    globalSetup: 'cli/testing/temporary-folder.ts',
    // Generous, because shared runners stall; no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // More than the cores, because many tests spend their time waiting on child processes.
    maxWorkers: '150%',
  },
});
