// A few of the studies, on fewer runs. `npm run study:coverage` has them all.
import { expect, test } from 'vitest';
import { repeat, seeded } from './repeat.ts';
import { STUDIES } from './studies.ts';

test.each([
  ['Pareto', 20],
  ['slot machine', 20],
  ['target: exponential', 20],
  ['ratio: 100 trials', 300],
  ['percentile: p50', 300],
  ['sd: normal', 300],
  ['conditional: a share', 300],
  ['bounded: uniform⁸', 300],
  ['20 identical points', 40],
])('%s misleads no more often than it may, over %i runs', async (name, runs) => {
  const study = STUDIES.find((it) => it.name.startsWith(name));
  const shares = await repeat(seeded(study), runs);
  // Two standard errors, for so few runs.
  for (const [event, most] of Object.entries(study.most))
    expect(shares[event], event).toBeLessThanOrEqual(most + 2 * Math.sqrt((most * (1 - most)) / runs));
});
