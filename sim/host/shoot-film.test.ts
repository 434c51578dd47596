import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { framesOf } from '../core/film-patch.ts';
import { defineGame, run } from '../index.ts';
import { shootFilm } from './shoot-film.ts';

const framesIn = ({ packed }) => framesOf(JSON.parse(gunzipSync(Buffer.from(packed, 'base64'))));
const count = {
  name: 'count',
  start: () => ({ n: 0 }),
  moves: () => ['add'],
  step: ({ n }) => ({ n: n + 1 }),
  observe: (state) => state,
};
const footageOf = async (game) => (await run({ model: defineGame(game), trials: 1 })).presentation.footage;

test('any scenes come back as they were shot', async () => {
  const alike = fc.record({ a: fc.array(fc.integer()), b: fc.jsonValue({ maxDepth: 1 }) });
  const scenes = fc.array(fc.oneof(fc.jsonValue(), alike), { minLength: 1 });
  const comesBack = fc.asyncProperty(scenes, async (given) => {
    const frames = given.map((scene, step) => ({ step, values: {}, scene }));
    const film = await shootFilm((camera) => frames.map((frame) => camera.shoot(frame)));
    expect(JSON.stringify(framesIn(film))).toBe(JSON.stringify(frames));
  });
  await fc.assert(comesBack, { seed: 1 });
});

test('a long game keeps an even sample, the step that broke an invariant, and its last', async () => {
  const { takes } = await footageOf({ ...count, maxSteps: 100_001, invariants: { low: ({ n }) => n < 777 } });
  const steps = framesIn(takes[0].film).map(({ step, values }) => (step === values.n ? step : null));
  expect(steps.filter((step) => step === null || step % takes[0].film.stride !== 0)).toEqual([777, 100_001]);
  expect(steps.length).toBeGreaterThan(2000);
  expect(steps.length).toBeLessThanOrEqual(4001);
});

test('a bad shape costs the replay, with its cause and step, and not the result', async () => {
  const draw = ({ n }) => [{ type: 'circle', x: 0, y: 0, ...(n < 3 && { radius: 1 }) }];
  expect((await footageOf({ ...count, draw })).obstacle).toMatch(
    /^draw\(\) gave .* at step 3\. A circle needs .*radius/,
  );
});

test('a game with no observe shows its state, and a NaN costs only its shape', async () => {
  const { takes } = await footageOf({
    ...count,
    maxSteps: 3,
    observe: undefined,
    start: () => ({ n: 0, seen: new Set(['a']), bag: new Map([['gold', [1, Infinity]]]) }),
    step: (state) => ({ ...state, n: Number.NaN }),
    draw: ({ n }) => [0, n].map((x) => ({ type: 'circle', x, y: 0, radius: 1 })),
  });
  const frames = framesIn(takes[0].film);
  expect(frames[1].values).toEqual({ n: 'NaN', seen: '["a"]', 'bag.gold[0]': 1, 'bag.gold[1]': 'Infinity' });
  expect(frames.map(({ scene }) => scene.length)).toEqual([2, 1, 1, 1]);
  expect(frames.flatMap(({ trouble }) => trouble ?? [])).toEqual([expect.stringContaining('circle whose x is NaN')]);
});
