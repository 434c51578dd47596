import { describe, expect, test } from 'vitest';
import { run } from '../../../index.ts';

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
