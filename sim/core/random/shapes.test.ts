import { expect, test } from 'vitest';
import { naturalExp } from './log-exp.ts';
import { createRandom } from './random.ts';

const DRAWS = 20_000;
// A sound sample strays further than this from its distribution once in a thousand times (Kolmogorov).
const MOST_GAP = 1.95 / Math.sqrt(DRAWS);

function sumUpTo(last, first, ratio) {
  let [logTerm, sum] = [first, 0];
  for (let count = 0; count <= last; logTerm += Math.log(ratio(++count))) sum += Math.exp(logTerm);
  return sum;
}
const poissonBelow = (mean) => (x) => sumUpTo(x, -mean, (k) => mean / k);
const binomialBelow = (n, p) => (x) => sumUpTo(x, n * Math.log(1 - p), (k) => ((n - k + 1) * p) / (k * (1 - p)));
const NORMAL_TABLE = { '-1': 0.15866, 0: 0.5, 1: 0.84134, 2: 0.97725 };

test.each([
  ['exponential', [3], [0.5, 2, 5, 12], (x) => 1 - Math.exp(-x / 3)],
  ['lognormal', [1, 2], [-1, 1, 3, 5].map(Math.exp), (x) => NORMAL_TABLE[Math.round((Math.log(x) - 1) / 2) + 0]],
  ['triangular', [2, 4, 10], [3, 4, 6, 9], (x) => (x <= 4 ? (x - 2) ** 2 / 16 : 1 - (10 - x) ** 2 / 48)],
  ['gamma', [2, 3], [1, 3, 6, 15], (x) => 1 - Math.exp(-x / 3) * (1 + x / 3)],
  // The square of a normal draw.
  ['gamma', [0.5, 2], [1, 4], (x) => 2 * NORMAL_TABLE[Math.sqrt(x)] - 1],
  ['beta', [2, 3], [0.1, 0.4, 0.7], (x) => 6 * x ** 2 - 8 * x ** 3 + 3 * x ** 4],
  ['beta', [0.5, 0.5], [0.01, 0.3, 0.9], (x) => (2 / Math.PI) * Math.asin(Math.sqrt(x))],
  ['beta', [1e-4, 3e-4], [0.5], () => 0.75],
  ['poisson', [2.5], [0, 1, 2, 5], poissonBelow(2.5)],
  ['poisson', [20], [12, 16, 17, 20, 26], poissonBelow(20)],
  ['poisson', [5000], [4900, 5000, 5050], poissonBelow(5000)],
  ['binomial', [10, 0.3], [0, 2, 3, 6], binomialBelow(10, 0.3)],
  ['binomial', [40, 0.5], [16, 19, 20, 24], binomialBelow(40, 0.5)],
  ['binomial', [1e6, 0.001], [950, 1000, 1030], binomialBelow(1e6, 0.001)],
])('%s%j follows its distribution', (name, args, places, shareBelow) => {
  const random = createRandom('shapes');
  const draws = Array.from({ length: DRAWS }, () => random[name](...args));
  for (const x of places) {
    expect(Math.abs(draws.filter((draw) => draw <= x).length / DRAWS - shareBelow(x))).toBeLessThan(MOST_GAP);
  }
});

test('the edges are certain, and bad arguments are named', () => {
  const random = createRandom('edges');
  const edges = [random.binomial(99, 0), random.binomial(99, 1), random.poisson(0), random.triangular(2, 2, 2)];
  expect(edges).toEqual([0, 99, 0, 2]);
  expect(() => random.triangular(0, 9, 5)).toThrow('min <= mode <= max: got 0, 9, 5');
  expect(() => random.binomial(2.5, 0.5)).toThrow('a whole number of tries');
  expect(() => random.poisson(Number.NaN)).toThrow('random.poisson');
  expect(() => random.gamma(0, 1)).toThrow('a shape and a scale above 0: got 0, 1');
  expect(() => random.beta(1)).toThrow('random.beta needs two numbers above 0');
  expect(() => random.sample('abc', 4)).toThrow('a whole count from 0 to 3: got 4');
});

test('a sample is each order of each choice equally often, and leaves its list alone', () => {
  const [random, items, counts] = [createRandom('sample'), Object.freeze([...'abcd']), {}];
  for (let draw = 0; draw < 24_000; draw++) {
    const hand = random.sample(items, 3).join('');
    counts[hand] = (counts[hand] ?? 0) + 1;
  }
  expect(Object.keys(counts).map((hand) => new Set(hand).size)).toEqual(Array(24).fill(3));
  // Chi-square with 23 degrees of freedom passes this once in a thousand times.
  expect(Object.values(counts).reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(49.73);
});

test("the exponential agrees with the engine's", () => {
  for (const x of [-700, -20.5, -0.3, 0, 1, 0.3466, 88, 700]) expect(naturalExp(x) / Math.exp(x)).toBeCloseTo(1, 14);
});
