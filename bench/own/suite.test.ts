import { expect, test } from 'vitest';
import { casesOf } from '../gate/define-bench.ts';
import { suiteRepeating } from './calibration/workloads.ts';
import suite from './suite.ts';

test.each([...casesOf(suite)])('%s gives a result to consume, and counts that do not drift', async (_, benchCase) => {
  const state = await benchCase.setup();
  const counts = await benchCase.counts?.(state);
  expect(await benchCase.run(state)).toBeDefined();
  expect(await benchCase.counts?.(state)).toEqual(counts);
});

test.each([...casesOf(suiteRepeating(3))])('the calibration workload %s repeats the same work', async (_, workload) => {
  const [first, ...others] = workload.run(await workload.setup());
  expect(first).toBeDefined();
  expect(others).toEqual([first, first]);
});
