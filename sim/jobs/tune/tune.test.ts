import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { defineModel, run, tune, z } from '../../index.ts';
import { Lab } from '../vary/lab.ts';

const params = z.object({
  a: z.number().min(-1000).default(0),
  b: z.number().default(0),
  n: z.int().default(0),
  kind: z.enum(['axe', 'bow', 'club']).default('axe'),
});
const modelOf = (trial, rest = {}) => defineModel({ name: 'known', params, trial, ...rest });
const coin = (odds) => modelOf((point, random) => ({ won: random.chance(odds(point)) }));
const logistic = (x) => 1 / (1 + Math.exp((x - 97) / 14));
const half = { model: coin(({ a }) => logistic(a)), vary: { a: '40..200' }, goal: 'won=50%', seed: 1 };
const answerOf = ({ timing, environment, ...answer }) => answer;

describe('a value', () => {
  test('is found to the target error, with the values that fit, and `run` gives the same estimate', async () => {
    const { status, params, estimate, trials, fits, confirmed } = await tune(half);
    expect(status).toBe('reached');
    expect(Math.abs(logistic(params.a) - 0.5)).toBeLessThan(0.01);
    expect(estimate.high - estimate.low).toBeLessThanOrEqual(0.02);
    expect(trials).toBeLessThan(80_000);
    // The slope is 1/56, so ±1% is ±0.56.
    expect(fits.to - fits.from).toBeGreaterThan(0.7);
    expect(fits.to - fits.from).toBeLessThan(1.8);
    const [{ seed, trials: fresh }] = confirmed;
    expect(seed).not.toBe('1');
    expect((await run({ model: half.model, params, seed, trials: fresh })).results[0].metrics.won).toMatchObject(
      estimate,
    );
  });

  test('fits over the whole of a plateau', async () => {
    const model = coin(({ a }) => 0.5 + Math.min(a - 3, 0) / 10 + Math.max(a - 7, 0) / 10);
    const { fits } = await tune({ ...half, model, vary: { a: '0..10' } });
    expect([fits.from, fits.to].map(Math.round)).toEqual([3, 7]);
  });

  test('fits no further than a step, which a straight line would cross', async () => {
    const model = coin(({ n }) => (n < 226 ? 0.557 : n <= 232 ? 0.5 : 0.4));
    for (const seed of [1, 2, 3]) {
      const { fits } = await tune({ ...half, model, vary: { n: '100..400' }, targetError: 0.02, seed });
      expect([fits.from >= 226, fits.to <= 232, fits.from < fits.to]).toEqual([true, true, true]);
    }
  });

  test('is found without noise, far from the middle of a wide range', async () => {
    const { params, status } = await tune({
      model: modelOf(({ a }) => ({ y: a * a })),
      vary: { a: '0..1e6' },
      goal: 'y=2',
      seed: 1,
    });
    expect(status).toBe('reached');
    expect(params.a).toBeCloseTo(Math.SQRT2, 2);
  });

  test('is found on a peak that an even scan steps over', async () => {
    const odds = ({ a }) => 0.7 * Math.exp(-(((a - 0.47) / 0.03) ** 2));
    const { status, params } = await tune({ ...half, model: coin(odds), vary: { a: '0..1' }, targetError: 0.02 });
    expect([status, Math.abs(odds(params) - 0.5) < 0.02]).toEqual(['reached', true]);
  });

  test('is found where only several parameters together reach it, within a constraint', async () => {
    const model = modelOf(({ a, b, n }, random) => ({
      y: a + b + n / 10 + random.normal(0, 0.2),
      cost: 2 * a + random.float(),
    }));
    const vary = { a: '0..1', b: '0..1', n: '0..10' };
    const { status, params } = await tune({
      model,
      vary,
      goal: 'y=2.2',
      expect: ['cost<1.2'],
      targetError: 0.01,
      seed: 1,
    });
    expect(status).toBe('reached');
    expect(Math.abs(params.a + params.b + params.n / 10 - 2.2)).toBeLessThan(0.01);
    expect(params.a).toBeLessThan(0.35);
  });

  test.each([
    ['y.p90=10', (a) => a * Math.log(10)],
    ['y.sd=10', (a) => a],
    ['rate=10', (a) => a / 2],
  ])('may be a statistic or a ratio: %s', async (goal, truth) => {
    const model = modelOf(({ a }, random) => ({ y: random.exponential(a), two: 2 }));
    const { status, params } = await tune({
      model,
      vary: { a: '1..40' },
      goal,
      ratios: { rate: 'y/two' },
      targetError: 0.5,
      seed: 1,
    });
    expect([status, Math.abs(truth(params.a) - 10) < 0.5]).toEqual(['reached', true]);
  });
});

describe('there is no solution', () => {
  const sidesOf = ({ confirmed }, name) => confirmed.map(({ values }) => values[name]).sort((a, b) => a - b);

  test.each([
    ['n', [50, 51]],
    ['a', [50, 50.00005]],
  ])('where %s makes the metric jump', async (name, [last, first]) => {
    const result = await tune({
      ...half,
      model: coin((point) => (point[name] <= 50 ? 0.85 : 0.25)),
      vary: { [name]: '10..200' },
    });
    expect(result).toMatchObject({ status: 'noSolution', reason: 'jump' });
    const [below, above] = sidesOf(result, name);
    expect([below <= last, above > last, above - below <= first - last]).toEqual([true, true, true]);
  });

  test('past the end of a range', async () => {
    const result = await tune({ ...half, vary: { a: '120..200' } });
    expect(result).toMatchObject({ status: 'noSolution', reason: 'outOfRange' });
    expect(result.params.a).toBeLessThan(124);
    expect(result.trials).toBeLessThan(40_000);
  });

  test('between choices, unless one is near enough', async () => {
    const choices = {
      ...half,
      model: coin(({ kind }) => ({ axe: 0.2, bow: 0.6, club: 0.9 })[kind]),
      vary: { kind: 'axe,bow,club' },
    };
    const missed = await tune(choices);
    expect([missed.reason, ...missed.confirmed.map(({ values }) => values.kind)]).toEqual(['jump', 'bow', 'axe']);
    expect(await tune({ ...choices, goal: 'won=0.603' })).toMatchObject({ status: 'reached', values: { kind: 'bow' } });
  });

  test.each(['won=0.5', 'max:won'])('to %s where a constraint rules it out', async (goal) => {
    const model = modelOf(({ a }, random) => ({ won: random.chance(logistic(a)), cost: 300 - a + random.float() }));
    const result = await tune({ ...half, model, goal, expect: [goal === 'max:won' ? 'cost<50' : 'cost<180'] });
    expect(result).toMatchObject({ status: 'noSolution', reason: 'constraints' });
  });
});

describe('an extreme', () => {
  test('is found on a slanted ridge, over numbers, whole numbers and choices', async () => {
    const height = ({ a, b, n, kind }) =>
      -((a + b - 1) ** 2) - 20 * (a - b - 0.2) ** 2 - (n - 7) ** 2 / 20 + (kind === 'bow' ? 0.3 : 0);
    const model = modelOf((point, random) => ({ y: height(point) + random.normal(0, 0.3) }));
    const { status, params } = await tune({
      model,
      vary: { a: '-2..2', b: '-2..2', n: '0..20', kind: ['axe', 'bow', 'club'] },
      goal: 'max:y',
      seed: 1,
    });
    expect({ status, ...params }).toMatchObject({ status: 'reached', n: 7, kind: 'bow' });
    expect(height(params)).toBeGreaterThan(0.29);
  });

  test.each(['max:won', 'won=0.75'])('%s is sought on a narrow hill that is higher than the first', async (goal) => {
    const hill = ({ a, b }, at, width) => Math.exp(-((a - at) ** 2 + (b - at) ** 2) / 2 / width ** 2);
    const model = coin((point) => Math.max(0.6 * hill(point, 25, 20), 0.8 * hill(point, 80, 4)));
    const { status, params } = await tune({
      model,
      vary: { a: '0..100', b: '0..100' },
      goal,
      targetError: 0.03,
      seed: 1,
    });
    expect([status, hill(params, 80, 4) > 0.9]).toEqual(['reached', true]);
  });

  test('lies just inside a constraint, which fresh trials confirm', async () => {
    const model = modelOf(({ a }, random) => ({ time: 10 - 5 * a + random.normal(), died: random.chance(a) }));
    const { status, params, confirmed } = await tune({
      model,
      vary: { a: '0..1' },
      goal: 'min:time',
      expect: ['died<=30%'],
      seed: 1,
    });
    expect([status, confirmed[0].expectations[0].verdict]).toEqual(['reached', 'passed']);
    expect(params.a).toBeGreaterThan(0.26);
    expect(params.a).toBeLessThan(0.3);
  });

  test.each([5000, 50_000])('is sought as closely as a budget of %i allows', async (trials) => {
    const model = coin(({ a, b }) => 0.7 - (a - 0.3) ** 2 / 2 - (b - 0.6) ** 2 / 2);
    const result = await tune({ model, vary: { a: '0..1', b: '0..1' }, goal: 'max:won', trials, seed: 1 });
    expect([result.status, result.trials <= trials]).toEqual(['reached', true]);
    expect(((result.params.a - 0.3) ** 2 + (result.params.b - 0.6) ** 2) / 2).toBeLessThan(result.goal.targetError);
  });
});

test.each([1, 100, 5000])('a budget of %i is kept, and every trial is counted', async (trials) => {
  let [played, searched] = [0, 0];
  // The check that the model repeats comes last, and plays counted trials again.
  const { checkRepeats } = Lab.prototype;
  const spy = vi.spyOn(Lab.prototype, 'checkRepeats').mockImplementation(function () {
    searched = played;
    return checkRepeats.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  const result = await tune({
    ...half,
    model: modelOf(({ a }, random) => {
      played++;
      return { won: random.float() < logistic(a) };
    }),
    trials,
  });
  expect([result.status, result.trials, searched]).toEqual(['outOfBudget', trials, trials]);
});

test('an interval that is in doubt confirms nothing', async () => {
  const model = modelOf(({ a }, random) => ({ y: a + (random.chance(1e-6) ? 1e6 : random.float()) }));
  const result = await tune({ model, vary: { a: '0..10' }, goal: 'y=5', targetError: 0.1, trials: 30_000, seed: 1 });
  expect([result.status, typeof result.estimate.doubt]).toEqual(['inconclusive', 'string']);
});

test('after an abort or a spent budget, a checkpoint leads to the unbroken answer without playing it all again', async () => {
  const checkpoint = join(scratch(), 'tune.checkpoint');
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 6000 && stop.abort();
  expect(await tune({ ...half, checkpoint, signal: stop.signal, onProgress })).toMatchObject({
    partial: true,
    estimate: { mean: null },
  });
  const resumed = await tune({ ...half, seed: undefined, checkpoint });
  expect(answerOf(resumed)).toEqual(answerOf(await tune(half)));
  expect(resumed.timing.resumedTrials).toBeGreaterThan(6000);
  await expect(tune({ ...half, checkpoint, vary: { a: '41..199' } })).rejects.toThrow('another experiment');
  await expect(run({ model: half.model, checkpoint })).rejects.toThrow('another command');

  const short = { ...half, checkpoint: `${checkpoint}2`, trials: 15_000 };
  expect((await tune(short)).status).toBe('outOfBudget');
  expect(answerOf(await tune({ ...short, trials: undefined }))).toEqual(answerOf(resumed));
});

test('a broken invariant is told with the trial that broke it', async () => {
  const model = modelOf(({ a }) => ({ y: a }), { invariants: { small: ({ y }) => y < 9 } });
  const { violations } = await tune({ model, vary: { a: '0..10' }, goal: 'y=5', seed: 1 });
  expect(violations).toMatchObject([{ invariant: 'small', seed: '1', trial: 0 }]);
  expect(violations[0].values.a).toBeGreaterThanOrEqual(9);
});

test.each([
  [{ vary: { a: '5..5' } }, 'from a lower number to a higher one'],
  [{ vary: { a: '9..1' } }, 'from a lower number to a higher one'],
  [{ vary: { a: '1..' } }, 'must be two numbers'],
  [{ vary: { a: '7' } }, 'two values or more'],
  [{ vary: { n: '0.5..3' } }, 'must be whole numbers'],
  [{ vary: { a: '-2000..1' } }, 'a must be at least -1000'],
  [{ vary: { kind: 'axe,sword' } }, 'unknown kind "sword"'],
  [{ vary: { a: '0..1', A: '0..2' } }, 'varied twice'],
  [{ vary: {} }, 'name a parameter to vary'],
  [{ goal: 'won>=0.5' }, 'a bound belongs in --expect'],
  [{ goal: 'wno=0.5' }, 'Did you mean "won"?'],
  [{ goal: 'won=50' }, 'Did you mean 50%?'],
  [{ goal: 'won=-0.5' }, 'a share from 0 to 1'],
  [{ targetError: { lost: 0.1 } }, "that of the goal's metric"],
  [{ sweep: {} }, 'unknown option "sweep"'],
])('%j is refused', async (options, message) => {
  await expect(tune({ ...half, ...options })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test('ranges that the model refuses only together are refused before any trial', async () => {
  const model = {
    name: 'span',
    params: params.refine(({ a, b }) => a - b < 0.9, 'a is too far above b'),
    trial: () => expect.unreachable(),
  };
  await expect(tune({ ...half, model, vary: { a: '0..1', b: '0..1' } })).rejects.toThrow('a is too far above b');
});
