import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../cli/testing/shufflekit.ts';
import { Column } from '../../../core/stats/record/columns.ts';
import { defineModel, run, z } from '../../../index.ts';
import { judgeTarget } from '../stop/targets.ts';

const modelOf = (trial, rest = {}) => defineModel({ name: 'test', trial: (_, random) => trial(random), ...rest });
const metricsOf = async (trial, options = {}, rest = {}) =>
  (await run({ model: modelOf(trial, rest), seed: 's', trials: 2000, ...options })).results[0].metrics;
const doubted = (metrics) => Object.keys(metrics).filter((name) => metrics[name].doubt);
const slot = (random) => ({ paid: random.weightedPick([10_000, 20, 5, 2, 0], [1, 1000, 5000, 20_000, 73_999]) });

describe('a rare chance', () => {
  test('and a ratio give the same bytes after a checkpoint, which must keep its ratios', async () => {
    const trial = ({ least }, random) => ({ ...slot(random), bet: random.float() > least ? random.float() : null });
    const model = defineModel({ name: 'test', params: z.object({ least: z.number() }), trial });
    const options = { model, seed: 's', sweep: { least: [0.2, 0.5] }, ratios: { back: 'paid/bet' } };
    const checkpoint = join(scratch(), 'saved');
    await run({ ...options, checkpoint, trials: 77 });
    await expect(run({ ...options, checkpoint, ratios: {} })).rejects.toThrow(/other ratios, back=paid\/bet/);
    const [resumed, whole] = [
      await run({ ...options, checkpoint, trials: 600 }),
      await run({ ...options, trials: 600 }),
    ];
    expect(JSON.stringify(resumed.results)).toBe(JSON.stringify(whole.results));
    expect(doubted(whole.results[1].metrics)).toEqual(['paid', 'back']);
  });
});

describe('skewness', () => {
  test('is doubted in a heavy tail, and not in a mild one or in rounding', async () => {
    const trial = (random) => ({
      heavy: random.lognormal(0, 4),
      mild: random.exponential(),
      rounded: random.int(1, 500) === 1 ? 0.1 + 0.2 : 0.3,
    });
    expect(doubted(await metricsOf(trial, { metrics: ['heavy.sd', 'heavy.p50'] }))).toEqual(['heavy', 'heavy.sd']);
    expect(doubted(await metricsOf(trial, { trials: 100 }))).toEqual(['heavy']);
  });

  test('meets no target, however loose', async () => {
    const model = modelOf((random) => ({ x: random.lognormal(0, 4) }));
    const { results, targets } = await run({ model, seed: 's', trials: 5000, targetError: { x: 1e9 } });
    expect([results[0].trials, targets[0].reached]).toEqual([5000, false]);
  });

  test('keeps a run going only while 100 million trials could settle it', () => {
    function verdict(trials, events) {
      const column = new Column('x', 256);
      column.addRepeated(0, trials - events, 0);
      column.addRepeated(1, events, 1);
      const sample = { summary: column.summarise(256), trials, bounds: [-Infinity, Infinity], unseen: [] };
      return judgeTarget({ metric: 'x', halfWidth: 1 }, { kind: 'outcome', sample }, { trials, confidence: 0.95 })
        .verdict;
    }
    const verdicts = [verdict(1e6, 1), verdict(1e7, 1), verdict(1e7, 10), verdict(1e8, 10), verdict(1e7, 200)];
    expect(verdicts).toEqual(['open', 'hopeless', 'open', 'hopeless', 'reached']);
  });

  test('of a paired difference is doubted although both means are sound', async () => {
    const trial = ({ bonus }, random) => ({
      x: random.normal(0, 10) + (random.int(1, 500) === 1 ? bonus : 0),
      y: random.float() + bonus,
    });
    const model = defineModel({ name: 'test', params: z.object({ bonus: z.number() }), trial });
    const { metrics, differences } = (await run({ model, seed: 's', trials: 2000, sweep: { bonus: [0, 0.1] } }))
      .results[1];
    expect([doubted(metrics), doubted(differences)]).toEqual([[], ['x']]);
  });

  test('of a difference from a constant is no worse than that of the mean', async () => {
    const trial = ({ k }, random) => ({ x: k ? 210 : random.index === 7 ? 11 : random.normal() });
    const model = defineModel({ name: 'test', params: z.object({ k: z.number() }), trial });
    const [first, second] = (await run({ model, seed: 's', trials: 2000, sweep: { k: [0, 1] } })).results;
    expect([doubted(first.metrics), doubted(second.differences)]).toEqual([[], []]);
  });
});

describe('a deviation', () => {
  const options = { trials: 100, metrics: ['x.sd'] };

  test("has the interval of Bonett's formula", async () => {
    const values = Array.from({ length: 100 }, (_, rank) => Math.round(-10 * Math.log(1 - (rank + 0.5) / 100)));
    const average = (list) => list.reduce((sum, value) => sum + value) / list.length;
    const about = (centre, power) => average(values.map((value) => (value - centre) ** power));
    const second = about(average(values), 2);
    const kurtosis = about(average(values.slice(5, 95)), 4) / second ** 2;
    const c = 100 / (100 - 1.959964);
    const reach = 1.959964 * c * Math.sqrt((kurtosis - 0.97) / 99);
    const [low, high] = [-reach, reach].map((it) => expect.closeTo(Math.sqrt(((c * second) / 0.99) * Math.exp(it)), 4));
    expect((await metricsOf((random) => ({ x: values[random.index] }), options))['x.sd']).toMatchObject({ low, high });
  });

  test('is doubted where the values lean towards a tail that has not come, and not for two values', async () => {
    const cutShort = (random) => ({ x: -Math.log(1 - (random.index + 0.5) / 110) });
    expect((await metricsOf(cutShort, options))['x.sd'].doubt).toMatch(/rests on the furthest values/);
    expect(doubted(await metricsOf((random) => ({ x: random.index % 5 ? 0 : 3 }), options))).toEqual([]);
  });
});

describe('bounds', () => {
  const within = (least, most) => ({ bounds: () => ({ x: [least, most] }) });

  test('give values of 0 and 1 about the interval of Clopper and Pearson', async () => {
    const trial = (random) => {
      const hit = random.int(1, 100) === 1;
      return { x: Number(hit), hit };
    };
    const { x, hit } = await metricsOf(trial, { trials: 500 }, within(0, 1));
    expect(x.low / hit.low).toBeCloseTo(1, 1);
    expect(x.high / hit.high).toBeCloseTo(1, 1);
  });

  test('give a constant the room of an event that never came, about 3.7 / n, and let it meet a target', async () => {
    const { x } = await metricsOf(() => ({ x: 10 }), { trials: undefined, targetError: { x: 0.01 } }, within(0, 10));
    expect(x).toMatchObject({ n: 4000, mean: 10, low: expect.closeTo(10 - 37 / 4000, 3), high: 10 });
    expect([x.constant, x.doubt]).toEqual([undefined, undefined]);
  });

  test('leave Student’s interval where no unseen value could matter', async () => {
    const trial = (random) => ({ x: random.float() });
    expect((await metricsOf(trial, {}, within(0, 1))).x).toEqual({ ...(await metricsOf(trial)).x, bounds: [0, 1] });
  });

  test('on one side only cut the interval, and settle no doubt', async () => {
    const { x } = await metricsOf((random) => ({ x: random.index === 3 ? 1 : 0 }), {}, within(0, Infinity));
    expect(x).toMatchObject({ low: 0, bounds: [0, null], doubt: expect.stringMatching(/skewness/) });
  });

  test('that a trial breaks name it, and end the wait for a target', async () => {
    const options = { trials: undefined, targetError: { x: 1 } };
    const { x } = await metricsOf((random) => ({ x: random.index === 42 ? 11 : 5 }), options, within(0, 10));
    expect(x).toMatchObject({ n: 100, doubt: expect.stringMatching(/^Trial 42 gave 11, past the bound of 10\./) });
  });

  test('that are misspelt or malformed are pointed out', async () => {
    const model = (bounds) => modelOf((random) => ({ paid: random.float() }), { bounds });
    const { expectations } = await run({ model: model(() => ({ payd: [0, 2] })), trials: 5, expect: ['paid<9'] });
    expect(expectations).toMatchObject([
      { verdict: 'inconclusive', doubt: expect.stringMatching(/bounds name "payd"/) },
    ]);
    await expect(run({ model: model(() => ({ paid: [2, 0] })) })).rejects.toThrow(
      /must be \[least, most\], not \[2, 0\]/,
    );
    await expect(run({ model: model({ paid: [0, 2] }) })).rejects.toThrow(/bounds must be a function/);
  });
});
