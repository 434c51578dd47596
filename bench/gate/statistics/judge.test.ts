import { describe, expect, test } from 'vitest';
import { createRandom } from '../../../sim/core/random/random.ts';
import { judge, lastVerdictOf, riskOfLook, verdictOf } from './judge.ts';
import { trimmedGeometricMean } from './trimmed-mean.ts';

// About what the default budget buys.
const MOST_PAIRS = 35;

// Each gives the logarithm of one pair's error.
const NOISES = {
  steady: (random) => random.normal(0, 0.005),
  'heavy tails': (random) => (0.015 * random.normal()) / Math.hypot(random.normal(), random.normal()),
  'one pair in 100 reads 3x': (random) => random.normal(0, 0.01) + (random.chance(0.01) ? Math.log(3) : 0),
  'an offset of 2.5% in each process': (random) => random.normal(0, 0.025) - random.normal(0, 0.025),
};

function gate(truth, noise, random, cases = 1, look = (ratios) => judge(ratios, 0.05, cases).verdict) {
  const ratios = [];
  while (ratios.length < MOST_PAIRS) {
    ratios.push(truth * Math.exp(noise(random)));
    const verdict = ratios.length < 5 ? 'inconclusive' : look(ratios);
    if (verdict !== 'inconclusive') return verdict;
  }
  return 'inconclusive';
}

function share(trials, seed, happens) {
  return (
    Array.from({ length: trials }, (_, trial) => happens(createRandom(seed, trial))).filter(Boolean).length / trials
  );
}

describe.each(Object.entries(NOISES))('with noise: %s', (name, noise) => {
  test('identical code is almost never regressed, and nearly always the same', () => {
    const verdicts = Array.from({ length: 400 }, (_, trial) => gate(1, noise, createRandom(name, trial)));
    expect(verdicts.filter((verdict) => verdict === 'regressed').length).toBeLessThanOrEqual(1);
    expect(verdicts.filter((verdict) => verdict === 'same').length).toBeGreaterThan(380);
  });

  test('15% more is caught, also as one of 20 cases', () => {
    expect(share(200, name, (random) => gate(1.15, noise, random) === 'regressed')).toBeGreaterThan(0.99);
    expect(share(200, name, (random) => gate(1.15, noise, random, 20) === 'regressed')).toBeGreaterThan(0.99);
  });

  test('15% less is improved', () => {
    expect(share(200, name, (random) => gate(1 / 1.15, noise, random) === 'improved')).toBeGreaterThan(0.99);
  });
});

describe('at exactly the threshold, where a false alarm is likeliest', () => {
  const noise = NOISES['an offset of 2.5% in each process'];

  test('looking after every pair keeps the risk, which plain 95% intervals would not', () => {
    const plainLook = (ratios) => verdictOf(trimmedGeometricMean(ratios, 0.05), 0.05);
    expect(share(500, 'looks', (random) => gate(1.05, noise, random) === 'regressed')).toBeLessThan(0.025);
    expect(share(500, 'looks', (random) => gate(1.05, noise, random, 1, plainLook) === 'regressed')).toBeGreaterThan(
      0.08,
    );
  });

  test('a suite of 10 cases keeps it too, which judging each alone would not', () => {
    const anyAlarm = (cases) => (random) =>
      Array.from({ length: 10 }, () => gate(1.05, noise, random, cases)).includes('regressed');
    expect(share(150, 'cases', anyAlarm(10))).toBeLessThan(0.04);
    expect(share(150, 'cases', anyAlarm(1))).toBeGreaterThan(0.07);
  });
});

test('the risks of all looks at all cases add up to 5%', () => {
  let total = 0;
  for (let pairs = 5; pairs < 100_000; pairs++) total += 7 * riskOfLook(pairs, 7);
  expect(total).toBeLessThan(0.05);
  expect(total).toBeGreaterThan(0.0499);
});

test.each([
  [1.051, 1.1, 1.15, 'regressed'],
  [1.049, 1.1, 1.15, 'inconclusive'],
  [1.01, 1.03, 1.049, 'same'],
  [0.96, 1, 1.04, 'same'],
  [0.9, 0.97, 1.04, 'inconclusive'],
  [0.93, 0.96, 0.99, 'same'],
  [0.91, 0.94, 0.97, 'improved'],
])('an interval from %f through %f to %f is %s', (low, value, high, verdict) => {
  expect(verdictOf({ low, value, high }, 0.05)).toBe(verdict);
});

test.each([
  [1.3, 1.02, 'regressed'],
  [1.04, 1.02, 'inconclusive'],
  [1.3, 0.99, 'inconclusive'],
])('when the budget ends, a ratio of %f that is at least %f is %s', (ratio, low, verdict) => {
  expect(lastVerdictOf({ ratio, low, high: 1.6, verdict: 'inconclusive', threshold: 0.05 })).toBe(verdict);
});
