import { expect, test } from 'vitest';
import { countCase, meanCount } from './instructions.ts';

/** Stands in for valgrind. `costOf` gives the cost of a call from the instructions spent before it. */
function counter(costOf) {
  const fake = {
    total: 0,
    async count(calls) {
      const perCall = costOf(fake.total);
      fake.total += perCall * calls;
      return { perCall, spent: perCall * calls };
    },
  };
  return fake;
}
const aim = { budgetSeconds: 20, warmupSeconds: 0.2, isEnough: () => true };

test('a long warm-up is waited out, and is no part of the count', async () => {
  const settling = counter((total) => 1000 * Math.max(3 - total / 150e6, 1));
  const [perCall] = await countCase([settling], aim);
  expect(meanCount(perCall).value / 1000).toBeLessThan(1.02);
});

test('the budget ends a count that is never enough', async () => {
  const sides = [counter(() => 50), counter(() => 5000)];
  await countCase(sides, { ...aim, budgetSeconds: 5, isEnough: () => false });
  for (const { total } of sides) expect(total / 500e6).toBeCloseTo(1.1, 0.4);
});

test('a call longer than a batch is made one at a time, and five are counted', async () => {
  expect(await countCase([counter(() => 3e9)], aim)).toEqual([Array(5).fill(3e9)]);
});
