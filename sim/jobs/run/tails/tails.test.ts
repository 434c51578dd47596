import { describe, expect, test } from 'vitest';
import { renderTerminal } from '../../../../reports/index.ts';
import { createRandom, defineModel, replay, run, sensitivity, tune, z } from '../../../index.ts';

const params = z.object({ k: z.number().default(0) });
const modelOf = (trial, rest = {}) =>
  defineModel({ name: 'test', params, trial: ({ k }, random, _, timeline) => trial(random, k, timeline), ...rest });
const runOf = (trial, options = {}, rest = {}) =>
  run({ model: modelOf(trial, rest), seed: 's', trials: 4000, ...options });
const metricsOf = async (trial, options) => (await runOf(trial, options)).results[0].metrics;
const all = (count, holds) => Array.from({ length: count }, holds).every(Boolean);

describe('tilted plays', () => {
  test.each([
    ['a chance of not happening', 1e-6, (random) => !random.chance(1 - 1e-6)],
    ['a wide int in a substream', 1e-7, (random) => random.substream('loot').int(1, 1e7) === 1e7],
    ['Math.random', 1e-6, () => Math.random() < 1e-6],
    ['a streak', 0.5 ** 22, (random) => all(22, () => random.chance(0.5))],
    ['five deviations', 2.8665e-7, (random) => random.normal() > 5],
    ['a sample', 1 / (200 * 199 * 198), (random) => `${random.sample(Array(200).keys(), 3)}` === '0,199,198'],
    ['an async trial', 1e-6, async (random) => random.chance(1e-6)],
  ])('weigh a jackpot behind %s', async (_, probability, hits) => {
    const pay = (random) => (hit) => ({ x: random.float() + (hit ? 1 / probability : 0) });
    const { x } = await metricsOf((random) => {
      const hit = hits(random);
      return hit instanceof Promise ? hit.then(pay(random)) : pay(random)(hit);
    });
    expect(x.max).toBeLessThan(1);
    expect(x.doubt).toMatch(/^About 1 trial in .* To settle it/);
    expect(x.tail.value * probability).toBeCloseTo(1, 3);
    expect(Math.abs(x.tail.mean - 1.5)).toBeLessThan(0.4);
  });

  // It is drawn by rejection, from two draws together, so its weight is rough.
  test('find one behind a gamma', async () => {
    const { x } = await metricsOf((random) => ({ x: random.gamma(1) > 15 ? 1e7 : 0 }));
    expect(x).toMatchObject({ max: 0, tail: { value: 1e7 } });
  });

  test('weigh a bonus round that is far longer than any trial', async () => {
    const { x } = await metricsOf((random) => {
      let paid = 0;
      for (let spins = random.chance(1e-6) ? 400 : 0; spins > 0; spins--) paid += 1000 * random.int(0, 5);
      return { x: paid };
    });
    expect(Math.abs(x.tail.mean - 1)).toBeLessThan(0.2);
  });

  test('leave alone the outcomes that rare values cannot move by much', async () => {
    const metrics = await metricsOf((random) => {
      const jackpot = random.chance(1e-6);
      return {
        prize: jackpot ? 1e6 * random.float() : 0,
        jackpot,
        die: random.int(1, 6),
        nudged: random.float() + (jackpot ? 5 : 0),
        remote: random.float() + (random.chance(1e-15) ? 1e6 : 0),
        impossible: random.float() + (random.chance(0) ? 1e6 : random.weightedPick([0, 1e6], [1, 0])),
        common: random.chance(0.03) ? 10 : 0,
        fixed: 7,
      };
    });
    expect(Object.keys(metrics).filter((name) => metrics[name].doubt)).toEqual(['prize']);
  });

  test('count in no result, and may throw, break an invariant or never end', async () => {
    const trial = (random) => {
      if (random.chance(1e-9)) throw new Error('never');
      if (random.chance(1e-9)) for (;;) random.float();
      return { x: random.chance(1e-7) ? 1e7 : random.float() };
    };
    const { results } = await runOf(trial, {}, { invariants: { small: ({ x }) => x < 1 } });
    const plain = Array.from({ length: 4000 }, (_, index) => trial(createRandom('s', index)).x);
    expect(results[0].metrics.x).toMatchObject({ max: Math.max(...plain), tail: { value: 1e7 } });
    expect(results[0].violations).toEqual([]);
  });

  test('are ended in a loop that draws nothing', async () => {
    let hangs = 1;
    const { x } = await metricsOf((random) => {
      if (random.chance(1e-9) && hangs-- > 0) for (;;);
      return { x: random.chance(1e-7) ? 1e7 : 0 };
    });
    expect([hangs < 1, x.tail.value]).toEqual([true, 1e7]);
  });
});

describe('a tail', () => {
  const insurer = (random, k) => ({ x: random.normal(10, 2) + k * (all(3, () => random.int(1, 99) === 1) ? -3e6 : 1) });

  test('passes and fails no expectation, and meets no target', async () => {
    const options = { params: { k: 1 }, expect: ['x>10', 'x<10'], targetError: { x: 1 } };
    const { expectations, targets, results } = await runOf(insurer, options);
    expect(expectations.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'inconclusive']);
    expect([targets[0].reached, results[0].trials]).toEqual([false, 4000]);
  });

  test('counts in the ranking of a sweep', async () => {
    const { best } = await runOf(insurer, { sweep: { k: [1, 0] }, best: 'max:x' });
    expect(best).toMatchObject({ point: 1, tied: [0, 1] });
  });

  test('leaves tune inconclusive, and sensitivity in doubt', async () => {
    const options = { model: modelOf(insurer), vary: { k: '0..1' }, seed: 's' };
    const tuned = await tune({ ...options, goal: 'x=10.8', targetError: 0.2 });
    expect(tuned).toMatchObject({ status: 'inconclusive', estimate: { tail: { mean: expect.any(Number) } } });
    expect((await sensitivity({ ...options, metric: 'x', trials: 2000 })).doubt).toMatch(/rare values of x/);
  });

  test('marks its curve', async () => {
    const { results } = await runOf((random, _, timeline) => {
      const [bank, luck] = [random.chance(1e-6) ? 1e6 : 0, random.float()];
      timeline?.record(timeline.record(0, { bank: 0, luck }, true), { bank, luck }, false);
      return { bank };
    });
    const { bank, luck } = results[0].series;
    expect([bank[1].doubt, luck[1].doubt]).toEqual(['The outcome bank is in doubt.', undefined]);
  });

  test('of a difference alone puts that in doubt', async () => {
    const trial = (random, k) => ({ x: random.normal() + (random.int(1, 1e6) === 2 ? k : 0) });
    const { metrics, differences } = (await runOf(trial, { sweep: { k: [0, 3] } })).results[1];
    expect([metrics.x.doubt, differences.x.doubt]).toEqual([undefined, expect.stringMatching(/makes it (about )?3,/)]);
  });
});

test('a verdict on few paths is exact, so that nothing can hide', async () => {
  const trial = (random) => ({ x: `${[1, 2, 3].map(() => random.int(1, 30))}` === '17,5,21' ? 27_000 : 0, seven: 7 });
  const { results, expectations, paths } = await runOf(trial, { trials: 100, expect: ['x<0.5', 'seven>6'] });
  const tail = { value: 27_000, probability: expect.closeTo(1 / 27_000, 12), mean: expect.closeTo(1, 9) };
  expect([paths, results[0].metrics.x]).toMatchObject([27_000, { max: 0, exact: 1, tail }]);
  expect(expectations.map(({ verdict }) => verdict)).toEqual(['failed', 'passed']);
});

test('an invariant that breaks only on a path which no trial took is violated all the same', async () => {
  const trial = (random, k) => ({ x: random.chance(1e-9) ? -1 : k + random.int(0, 1) });
  const rest = { invariants: { 'x is not negative': ({ x }) => x >= 0 } };
  const { results } = await runOf(trial, { trials: 100, expect: ['x<1'] }, rest);
  expect(results[0].violations).toMatchObject([{ invariant: 'x is not negative', count: 1, probability: 1e-9 }]);
  const tuned = await tune({ model: modelOf(trial, rest), vary: { k: '0..4' }, goal: 'x=2.5', targetError: 0.1 });
  expect(tuned).toMatchObject({ status: 'inconclusive', doubt: expect.stringContaining('"x is not negative"') });
});

test.each([
  ['throws', (random, k) => ({ x: random.chance(1e-9) ? null.x : k + random.int(0, 1) }), {}],
  ['gives NaN', (random, k) => ({ x: random.chance(1e-9) ? Number.NaN : k + random.int(0, 1) }), {}],
  [
    'fails an assertion',
    (random, k) => ({ x: random.chance(1e-9) ? -1 : k + random.int(0, 1) }),
    { invariants: { asserted: ({ x }) => x >= 0 || expect.fail() } },
  ],
])('nothing passes where a path that no trial took %s', async (_, trial, rest) => {
  const { expectations } = await runOf(trial, { trials: 100, expect: ['x<1'] }, rest);
  expect(expectations).toMatchObject([{ verdict: 'inconclusive', doubt: expect.stringContaining('path of test') }]);
  const ranked = await runOf(trial, { trials: 100, sweep: { k: [0, 1] }, best: 'max:x' }, rest);
  expect(ranked.failedPath).toContain('path of test');
  expect(renderTerminal(ranked)).not.toContain('✓');
  const tuned = await tune({ model: modelOf(trial, rest), vary: { k: '0..4' }, goal: 'x=2.5', targetError: 0.1 });
  expect(tuned.status).toBe('inconclusive');
});

test('a path that leaves the bounds is in doubt, exact or not', async () => {
  const trial = (random) => ({ x: random.chance(1e-9) ? 2 : random.int(0, 1) });
  for (const exact of [true, false]) {
    const { expectations } = await runOf(trial, { exact, expect: ['x<1'] }, { bounds: () => ({ x: [0, 1] }) });
    expect(expectations).toMatchObject([{ verdict: 'inconclusive', doubt: expect.stringContaining('A path gave 2') }]);
  }
});

test('rounding does not make "nearly always" into "always"', async () => {
  const trial = (random) => {
    const isUp = !random.chance(1e-20);
    return { isUp, state: isUp ? 'up' : 'down', hp: isUp ? 5 : 6 };
  };
  const { expectations } = await runOf(trial, { expect: ['isUp>=1', 'state.up>=1', 'hp<=5', 'isUp>0.999999'] });
  expect(expectations.map(({ verdict }) => verdict)).toEqual(['failed', 'failed', 'failed', 'passed']);
});

test('an invariant that changes its outcome changes no result', async () => {
  const rest = { invariants: { slip: (outcome) => Reflect.set(outcome, 'x', 0) } };
  const trial = (random, k) => ({ x: k + random.int(1, 6), one: 1 });
  const options = { expect: ['x<1'], sweep: { k: [0, 1] }, ratios: { share: 'x/one' } };
  const [slipped, plain] = [await runOf(trial, options, rest), await runOf(trial, options)];
  expect(slipped.results).toEqual(plain.results);
  expect(slipped.results[0].metrics.x.exact).toBe(3.5);
  expect((await replay(slipped, { model: modelOf(trial, rest), trial: 0 })).outcome.x).toBeGreaterThan(0);
});

test('a model that counts on its timeline is judged on its paths like any other', async () => {
  const trial = (random, _, timeline) => ({ x: timeline.record(0, {}, true) * random.int(1, 6) });
  expect((await runOf(trial, { expect: ['x<4'] })).expectations).toMatchObject([{ verdict: 'passed', mean: 3.5 }]);
});
