import { expect, test } from 'vitest';
import { defineModel, run, z } from '../../../sim/index.ts';
import { renderTerminal } from '../../index.ts';

async function reportOf(outcomeOf, options = {}) {
  const params = z.object({ sides: z.int().default(4) });
  const model = defineModel({ name: 'die', params, trial: ({ sides }, random) => outcomeOf(random.int(1, sides)) });
  return renderTerminal(await run({ model, exact: true, sweep: { sides: [4, 6] }, ...options }), {
    color: false,
    columns: 200,
  });
}

test('an exact difference has no star of significance, and its meaning is given', async () => {
  const report = await reportOf((roll) => ({ roll }));
  expect(report).toMatch(/ 3\.5 +\+1$/m);
  expect(report).toContain('Differences are from the first point.');
  expect(report).not.toMatch(/\*|null/);
});

test('a mean that leaves out paths says so', async () => {
  expect(await reportOf((roll) => ({ roll: roll > 1 ? roll : null }))).toContain('is not null');
});

test('an exact ranking shows a metric that is named like a column of sampled runs', async () => {
  const report = await reportOf((roll) => ({ count: roll }), { best: 'max:count' });
  expect(report).toMatch(/1 +sides=6 +3\.5 +best/);
  expect(report).not.toContain('interval');
});
