import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{sim,bench,props,reports,cli}/**/*.test.ts'],
    // Generous, because shared runners stall; no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
