import { describe, expect, test } from 'vitest';
import { createRandom, defineModel, InputError, run, z } from '../../../index.ts';

const modelOf = (trial, rest = {}) =>
  defineModel({
    name: 'test',
    params: z.object({ k: z.number().default(0) }),
    trial: ({ k }, random) => trial(random, k),
    ...rest,
  });
const runOf = (trial, options, rest) => run({ model: modelOf(trial, rest), seed: 's', ...options });
const plainly = (trial, length, k) => Array.from({ length }, (_, index) => trial(createRandom('s', index), k));
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('a ratio', () => {
  const bet = (random) => ({ net: random.normal(1, 3), wagered: random.chance(0.2) ? null : random.int(1, 9) });

  test('is of the two sums, and its ends are where the mean residual is t errors from zero', async () => {
    const { edge } = (await runOf(bet, { trials: 121 }, { ratios: { edge: ['net', 'wagered'] } })).results[0].metrics;
    const trials = plainly(bet, 121);
    expect(edge.mean).toBeCloseTo(sum(trials.map((it) => it.net)) / sum(trials.map((it) => it.wagered)), 12);
    function tAt(ratio) {
      const residuals = trials.map(({ net, wagered }) => net - ratio * wagered);
      const mean = sum(residuals) / 121;
      return mean / Math.sqrt(sum(residuals.map((it) => (it - mean) ** 2)) / 120 / 121);
    }
    // The table's t for 120 degrees of freedom.
    expect([tAt(edge.low), tAt(edge.high)]).toEqual([expect.closeTo(1.98, 3), expect.closeTo(-1.98, 3)]);
  });

  test('does not differ between points that are alike', async () => {
    const { results } = await runOf(bet, { trials: 121, sweep: { k: [0, 1] }, ratios: { edge: 'net/wagered' } });
    expect(results[1].differences.edge).toMatchObject({ mean: 0, low: 0, high: 0, significant: false });
  });

  test('has no interval while its lower sum could be zero, and no value when it is', async () => {
    const trial = (random) => ({ a: 1, b: random.index % 2 ? 1 : -0.99, c: 0 });
    const { metrics } = (await runOf(trial, { trials: 100, ratios: { vague: 'a/b', none: 'a/c' } })).results[0];
    expect(metrics).toMatchObject({ vague: { mean: expect.closeTo(200), low: null }, none: { mean: null } });
  });

  test('of an event that never came is in doubt', async () => {
    const trial = (random) => ({ crashed: false, hours: random.float() });
    const { rate } = (await runOf(trial, { trials: 100, ratios: { rate: 'crashed/hours' } })).results[0].metrics;
    expect(rate.doubt).toMatch(/^One trial that made crashed 1/);
  });

  test('of a batch model counts its trials one by one', async () => {
    const outcomes = (_, random, count) =>
      Array.from({ length: count }, () => random.int(1, 6)).map((a) => ({ a, b: 2 * a }));
    const tally = (setup, random, count, add) =>
      outcomes(setup, random, count)
        .flatMap(Object.entries)
        .map(([name, value]) => add(name, value, 1));
    const model = defineModel({ name: 'batch', batch: { blockTrials: 64, outcomes, tally } });
    const { results } = await run({ model, seed: 's', trials: 300, ratios: { half: 'a/b' } });
    expect(results[0].metrics.half).toMatchObject({ mean: 0.5, low: 0.5, high: 0.5 });
  });
});

describe('a statistic', () => {
  test('the median of 100 values lies between the 40th and the 61st, as the tables have it', async () => {
    const { metrics } = (await runOf(({ index }) => ({ x: index + 1 }), { trials: 100, metrics: ['x.p50', 'x.p99.9'] }))
      .results[0];
    expect(metrics['x.p50']).toMatchObject({ statistic: 'p50', mean: 50, low: 40, high: 61 });
    expect(metrics['x.p99.9']).toMatchObject({
      mean: 100,
      doubt: expect.stringMatching(/beyond all 100 values.* 3.7k trials/),
    });
    expect(Object.keys(metrics)).toEqual(['x', 'x.p50', 'x.p99.9']);
  });

  test('serves in checks and targets, and gives way to an outcome of its name', async () => {
    const trial = (random) => ({ x: random.normal(0, 2), y: 1, 'y.sd': 9 });
    const options = {
      targetError: { 'x.p95': 0.2 },
      targetRelativeError: { 'x.sd': '2%' },
      expect: ['x.p95>3', 'x.sd<1.9', 'y.sd>8'],
    };
    const { results, targets, expectations } = await runOf(trial, options);
    expect(targets).toMatchObject([{ reached: true }, { halfWidth: 0.02, relative: true, reached: true }]);
    expect(expectations.map(({ verdict }) => verdict)).toEqual(['passed', 'failed', 'passed']);
    // The sd of a normal sample has a relative error of 1 / √(2n).
    expect(results[0].trials / (1.96 ** 2 / 2 / 0.02 ** 2)).toBeCloseTo(1.1, 0.5);
  });
});

describe('a difference of outcomes that are sometimes null', () => {
  const atLeast = (random, least) => {
    const die = random.int(1, 6);
    return die >= least ? { win: die, six: die === 6, face: String(die) } : {};
  };

  test('is that of the two means, with the error of each trial’s share in both', async () => {
    const [first, second] = (await runOf(atLeast, { trials: 3000, sweep: { k: [2, 5] } })).results;
    for (const name of ['win', 'six', 'face.6', 'face.2'])
      expect(second.differences[name].mean).toBe(second.metrics[name].mean - first.metrics[name].mean);
    const [before, after] = [first, second].map(({ params, metrics: { win } }) =>
      plainly(atLeast, 3000, params.k).map((it) => (it.win ? (it.win - win.mean) / win.n : 0)),
    );
    const error = Math.sqrt(sum(after.map((it, index) => (it - before[index]) ** 2)));
    const { low, high, n } = second.differences.win;
    expect([(high - low) / 2 / error, n]).toEqual([expect.closeTo(1.96, 1), second.metrics.win.n]);
    expect(second.differences['face.6']).toEqual(second.differences.six);
  });
});

describe('the best point', () => {
  const noisy = (random, k) => ({ x: Math.min(k, 3) + random.substream(String(k)).normal() });

  test('is tied with its equals, and not with those that are clearly worse', async () => {
    const options = { trials: 400, sweep: { k: [2, 3, 0, 4, 5] } };
    expect((await runOf(noisy, { ...options, best: 'max:x' })).best.tied).toEqual([1, 3, 4]);
    expect((await runOf(noisy, { ...options, best: 'min:x' })).best).toMatchObject({ point: 2, tied: [2] });
  });

  test('is told by shared luck where the points’ own intervals overlap', async () => {
    const trial = (random, k) => ({ x: random.normal(0, 100) + k * random.float() });
    const { best } = await runOf(trial, { trials: 200, sweep: { k: [0, 2, 1] }, best: 'max:x' });
    expect(best).toMatchObject({ point: 1, tied: [1], ranking: [1, 2, 0] });
  });

  test('neither beats nor is beaten by a point in doubt', async () => {
    const trial = (random, k) => ({ x: random.float() + k + (k === 0 && random.chance(1e-6) ? 1e9 : 0) });
    expect((await runOf(trial, { trials: 200, sweep: { k: [0, 1, 2] }, best: 'max:x' })).best.tied).toEqual([0, 2]);
  });
});

const coin = (random, k) => ({ side: random.chance(0.5 + k) ? 'heads' : 'tails', won: true, x: 1 });
const fair = { exact: () => ({ side: { heads: 0.5, tails: 0.5 } }) };

test('a fit is checked by its p-value at every point', async () => {
  const { expectations } = await runOf(
    coin,
    { trials: 1000, sweep: { k: [0, 0.2] }, expect: ['fit.side>0.001'] },
    fair,
  );
  expect(expectations.map(({ verdict }) => verdict)).toEqual(['passed', 'failed']);
});

test.each([
  [{ expect: ['fit.sid>0.001'] }, /Did you mean "side"/],
  [{ expect: ['won.p95>0'] }, /won is not a number/],
  [{ expect: ['x.p100>0'] }, /percentiles above 0 and below 100/],
  [{ ratios: { r: 'x' } }, /must name two outcomes/],
  [{ ratios: { r: 'x/wom' } }, /Did you mean "won"/],
  [{ ratios: { r: 'side.heads/x' } }, /numbers or booleans/],
  [{ ratios: { x: 'won/won' } }, /has the name of an outcome/],
  [{ targetRelativeError: { x: 5 } }, /Did you mean 5%/],
  [{ best: 'max:x' }, /points of a sweep/],
  [{ best: 'x', sweep: { k: [0, 0.1] } }, /max:METRIC or min:METRIC/],
  [{ best: 'max:wan', sweep: { k: [0, 0.1] } }, /Did you mean "won"/],
])('%o is refused', async (options, message) => {
  const error = await runOf(coin, options, fair).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
