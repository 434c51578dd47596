import { describe, expect, test } from 'vitest';
import { createRandom } from '../../random/random.ts';
import { Column } from '../record/columns.ts';
import { normalQuantile, tQuantile } from './distributions.ts';
import { testFit } from './fit.ts';
import { estimateChange, estimateMean, estimateProportion } from './intervals.ts';

function binomialAtMost(hits, n, p) {
  let [term, sum] = [Math.exp(n * Math.log1p(-p)), 0];
  for (let k = 0; k <= hits; k++) [sum, term] = [sum + term, (term * (n - k) * p) / ((k + 1) * (1 - p))];
  return sum;
}

describe('Clopper-Pearson', () => {
  test.each([
    [81, 263, 0.2527, 0.3676],
    [15, 148, 0.0578, 0.1617],
    [0, 20, 0, 0.1684],
    [1, 29, 0.0009, 0.1776],
  ])('%s of %s matches Newcombe (1998), table I', (hits, n, low, high) => {
    expect(estimateProportion(hits, n, 0.95)).toMatchObject({
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  });

  test.each([1e3, 1e8, 1e13])('leaves 0.5% of the binomial on each side for 3 hits in %s', (n) => {
    const { low, high } = estimateProportion(3, n, 0.99);
    expect(binomialAtMost(3, n, high)).toBeCloseTo(0.005, 8);
    expect(1 - binomialAtMost(2, n, low)).toBeCloseTo(0.005, 8);
  });

  test('has no step where the expansion takes over', () => {
    const [a, b, c] = [99_998, 99_999, 100_000].map((hits) => estimateProportion(hits, 1e7, 0.95).low * 1e7);
    expect(c - b).toBeCloseTo(b - a, 2);
  });

  test('approaches the normal interval at 1e13 trials', () => {
    expect((estimateProportion(5e12, 1e13, 0.95).high - 0.5) / Math.sqrt(0.25 / 1e13)).toBeCloseTo(1.959964, 4);
  });
});

test('quantiles match the tables', () => {
  expect([1, 10, 1000, 1e13].map((degrees) => tQuantile(0.975, degrees).toFixed(3))).toEqual([
    '12.706',
    '2.228',
    '1.962',
    '1.960',
  ]);
  expect(normalQuantile(0.6)).toBeCloseTo(0.253347, 6);
});

test('Student’s interval for his own sleep data is 0.70 to 2.46', () => {
  const column = new Column('gain');
  for (const [trial, gain] of [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4].entries()) column.add(gain, trial);
  expect(estimateMean(column.summarise(), 0.95)).toEqual({
    n: 10,
    mean: expect.closeTo(1.58, 12),
    low: expect.closeTo(0.7001142, 6),
    high: expect.closeTo(2.4598858, 6),
  });
});

test('an unpaired difference adds half-widths in squares', () => {
  const change = estimateChange({ n: 9, mean: 10, low: 7, high: 13 }, { n: 9, mean: 2, low: -2, high: 6 });
  expect(change).toEqual({ n: 9, mean: 8, low: 3, high: 13 });
});

describe('the fit test', () => {
  const cells = (observed, weights) => {
    const total = weights.reduce((a, b) => a + b);
    return observed.map((count, index) => ({ observed: count, probability: weights[index] / total }));
  };

  test('gives Mendel’s peas 0.470 on three degrees, p = 0.925', () => {
    const expected = { chiSquare: expect.closeTo(0.47, 3), degreesOfFreedom: 3, pValue: expect.closeTo(0.9254, 4) };
    expect(testFit(cells([315, 108, 101, 32], [9, 3, 3, 1]))).toEqual(expected);
  });

  test('pools rare cells, and says nothing of too few trials', () => {
    expect(testFit(cells([1, 0, 9, 90], [0.001, 1, 9, 90])).degreesOfFreedom).toBe(1);
    expect(testFit(cells([2, 2], [1, 1]))).toBeUndefined();
  });

  test('rejects an impossible value, and a die loaded by 2%', () => {
    expect(testFit(cells([1, 50, 49], [0, 1, 1])).pValue).toBe(0);
    const [random, counts] = [createRandom('loaded'), [0, 0]];
    for (let draw = 0; draw < 1e5; draw++) counts[Number(random.chance(0.51))]++;
    expect(testFit(cells(counts, [1, 1])).pValue).toBeLessThan(1e-4);
  });
});
