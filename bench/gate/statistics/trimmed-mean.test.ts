import { expect, test } from 'vitest';
import { createRandom } from '../../../sim/core/random/random.ts';
import { trimmedGeometricMean } from './trimmed-mean.ts';

test('agrees with a case worked by hand', () => {
  // Logs 1 2 3 4 9 trim to 2 3 4 and winsorise to 2 2 3 4 4, whose squares about 3 add up to 4. The standard error is
  // sqrt(4 / (3 x 2)), and the tables give t = 4.3027 for 2 degrees of freedom.
  const { value, low, high } = trimmedGeometricMean([9, 2, 4, 1, 3].map(Math.exp), 0.05);
  const halfWidth = 4.3027 * Math.sqrt(4 / 6);
  expect(Math.log(value)).toBeCloseTo(3, 10);
  expect(Math.log(low)).toBeCloseTo(3 - halfWidth, 3);
  expect(Math.log(high)).toBeCloseTo(3 + halfWidth, 3);
});

test('one wild value in five changes nothing', () => {
  const calm = [0.99, 1, 1.01, 1.02];
  expect(trimmedGeometricMean([...calm, 3.35], 0.05)).toEqual(trimmedGeometricMean([...calm, 1.03], 0.05));
});

test('the interval stays finite at any risk', () => {
  const { low, high } = trimmedGeometricMean([0.01, 0.1, 1, 10, 100], 1e-12);
  expect(low).toBeGreaterThan(0);
  expect(high).toBeLessThan(Infinity);
});

test.each([5, 9, 30])('an interval from %i values holds about 95 times in 100', (length) => {
  const random = createRandom('coverage', length);
  let held = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const values = Array.from({ length }, () => 2 * Math.exp(random.normal(0, 0.1)));
    const { low, high } = trimmedGeometricMean(values, 0.05);
    if (low <= 2 && 2 <= high) held++;
  }
  expect(held / 2000).toBeGreaterThan(0.93);
  expect(held / 2000).toBeLessThan(0.975);
});
