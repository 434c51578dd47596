import { expect, test } from 'vitest';
import { choose, sum } from '../cards/combinations.ts';
import { logBinomialTail } from './judge.ts';

test.each([
  [10, 0.5],
  [200, 1 / 52],
  [300, 0.9],
])('with %d trials at %f, every tail is the plain sum', (trials, chance) => {
  const terms = [...Array(trials + 1).keys()].map((hits) => {
    return Math.exp(Math.log(choose(trials, hits)) + hits * Math.log(chance) + (trials - hits) * Math.log(1 - chance));
  });
  for (let count = 0; count <= trials; count++) {
    const tail = sum(count >= trials * chance ? terms.slice(count) : terms.slice(0, count + 1));
    if (tail > 1e-280) expect(logBinomialTail(count, trials, chance)).toBeCloseTo(Math.log(tail), 7);
  }
});

test('a tail too small for a number keeps its logarithm', () => {
  expect(logBinomialTail(0, 100_000, 1 / 52)).toBeCloseTo(100_000 * Math.log(51 / 52), 6);
});
