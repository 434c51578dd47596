import { expect, test } from 'vitest';
import { createRandom } from '../../../sim/core/random/random.ts';
import { ratioOfTotals } from './instructions.ts';

test.each([5, 10, 50])('the range of %i noisy values holds the truth 95 times in 100', (length) => {
  const random = createRandom('ranges');
  const draw = (mean) => Array.from({ length }, () => random.normal(mean, 1));
  const held = Array.from({ length: 4000 }, () => ratioOfTotals(draw(103), draw(100))).filter(
    ({ low, high }) => low <= 1.03 && high >= 1.03,
  );
  expect(held.length / 4000).toBeGreaterThan(0.945);
  expect(held.length / 4000).toBeLessThan(0.985);
});

test('a cost that both sides meet in the same batch widens nothing', () => {
  expect(ratioOfTotals([20, 90, 20, 20, 40], [10, 45, 10, 10, 20])).toEqual({ value: 2, low: 2, high: 2 });
});
