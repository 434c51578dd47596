import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{sim,bench,props,reports,cli}/**/*.test.ts'],
    globalSetup: 'cli/testing/global-setup.ts',
    // Test files share their processes and loaded modules, so a test must put back any global that it changes.
    isolate: false,
    // Generous, because shared runners stall; no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // More than the cores, because many tests spend their time waiting on child processes. Vitest would cap '150%'.
    maxWorkers: Math.ceil(1.5 * availableParallelism()),
  },
});
