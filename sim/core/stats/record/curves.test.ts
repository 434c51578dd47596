import { describe, expect, test } from 'vitest';
import { defineGame, run } from '../../../index.ts';
import { createRandom } from '../../random/random.ts';

describe.each([{ trials: 3 }, { exact: true }])('a trial counts once at a step, with %j', (options) => {
  async function meansOf(...records) {
    function trial(_params, random, _setup, timeline) {
      for (const record of records) timeline?.record(...record);
      return { x: random.int(1, 3) };
    }
    const { series } = (await run({ model: { name: 'curve', trial }, ...options })).results[0];
    expect(Object.values(series).flatMap((items) => items.filter(({ n }) => n !== 3))).toEqual([]);
    return Object.fromEntries(Object.entries(series).map(([name, items]) => [name, items.map(({ mean }) => mean)]));
  }

  test('by the last value that it gave', async () => {
    const means = await meansOf([0, { a: 1 }, true], [0, { a: 2, b: 5 }, true], [1, { a: 3 }, true], [1, {}, false]);
    expect(means).toEqual({ playing: [1, 0], a: [2, 3], b: [5] });
  });

  test('and is still playing between its records', async () => {
    const means = await meansOf([1, { a: 1 }, true], [3, { a: 3 }, false], [5, {}, false]);
    expect(means).toEqual({ playing: [1, 1, 1, 0, 0, 0], a: [1, 3] });
  });

  test('and cannot go back', async () => {
    await expect(meansOf([2, {}, true], [0, {}, true])).rejects.toThrow('went back from step 2 to 0');
  });
});

test('a game counts alike in the loops that are made for one shape, and outside them', async () => {
  const shapes = [{ big: 40_000 }, { big: 0.5 }, { big: null }, { other: 1 }, { big: 2, more: { a: 1 } }];
  const seen = ({ n }) => ({ n, isOdd: n % 2 === 1, ...(shapes[n - 1] ?? { big: 9 - n }) });
  const model = defineGame({
    name: 'shapes',
    start: (_, random) => ({ n: 0, last: random.chance(0.9) ? 29 : random.int(0, 5) }),
    step: ({ n, last }) => ({ n: n + 1, last }),
    isOver: ({ n, last }) => n === last,
    invariants: Object.fromEntries([0, 3, 3, 4].map((bad, at) => [`holds ${at}`, ({ n }) => n !== bad + 1])),
    observe: seen,
    outcome: seen,
  });
  const trials = 6000;
  const lasts = Array.from({ length: trials }, (_, trial) => model.game.start({}, createRandom('1', trial)).last);
  const reaching = (step) => lasts.filter((last) => last >= step).length;
  const ending = (step) => reaching(step) - reaching(step + 1);
  const [{ series, metrics, violations }] = (await run({ model, trials, seed: '1', workers: 1 })).results;
  for (const { step, n, mean } of series.big) expect([n, mean]).toEqual([reaching(step), seen({ n: step }).big]);
  for (const { step, mean } of series.playing) expect(mean).toBeCloseTo(reaching(step + 1) / trials, 12);
  expect([series.big.length, series.other[0].n, series['more.a'][0].n]).toEqual([28, reaching(4), reaching(5)]);
  expect([metrics.n.sum, metrics.other.n, metrics['more.a'].n]).toEqual([
    lasts.reduce((sum, last) => sum + last),
    ending(4),
    ending(5),
  ]);
  expect(violations.map(({ count }) => count)).toEqual([1, 4, 4, 5].map(reaching));
});
