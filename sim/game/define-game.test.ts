import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { replay } from '../jobs/run/replay.ts';
import { run } from '../jobs/run/run.ts';
import { defineGame } from './define-game.ts';
import { watchPlay } from './watch-play.ts';

const walk = {
  name: 'walk',
  maxSteps: 6,
  start: () => ({ x: 0, rolls: [] }),
  moves: () => [-1, 1],
  step(state, move) {
    state.x += move;
  },
};
const runOf = (changes, options = {}) =>
  run({ model: defineGame({ ...walk, ...changes }), seed: 1, trials: 50, ...options }, { film: false });
const pointOf = async (changes, options) => (await runOf(changes, options)).results[0];

test('an invariant is checked at the start and after every step, though it holds at the end', async () => {
  const changes = {
    invariants: { 'not 3': ({ x }) => x !== 3, 'not 0': ({ x }) => x !== 0, 'not 9': ({ x }) => x !== 9 },
    bots: { right: () => 1 },
  };
  const document = await runOf(changes, { params: { bot: 'right' } });
  expect(document.results[0].violations).toEqual([
    { invariant: 'not 3', count: 50, firstTrial: 0, step: 3 },
    { invariant: 'not 0', count: 50, firstTrial: 0, step: 0 },
  ]);
  const { brokenAt } = await replay(document, { trial: 7, model: defineGame({ ...walk, ...changes }) });
  expect(brokenAt).toEqual({ 'not 3': 3, 'not 0': 0 });
});

test('the survival curve of a fair walk that ends at 1 is 1, 1/2, 1/2, 3/8, 3/8, 5/16, 5/16', async () => {
  const changes = { isOver: ({ x }) => x === 1, observe: ({ x }) => ({ x }) };
  const { series, metrics, warnings } = await pointOf(changes, { trials: 4000, confidence: 0.9999 });
  const shares = [1, 1 / 2, 1 / 2, 3 / 8, 3 / 8, 5 / 16, 5 / 16];
  expect(series.playing.map(({ low, high }, step) => low <= shares[step] && shares[step] <= high)).toEqual(
    shares.map(Boolean),
  );
  expect(series.x[2]).toMatchObject({ step: 2, n: series.playing[1].mean * 4000 });
  expect(metrics.steps).toMatchObject({ min: 1, max: 6 });
  expect(warnings).toEqual([expect.stringContaining('reached maxSteps, 6')]);
});

test('a value that is observed twice at a step counts once', async () => {
  const { series } = await pointOf({ observe: () => ({ 'a.b': 1, a: { b: 2 } }) });
  expect(series['a.b'][0]).toMatchObject({ n: 50, mean: 2 });
});

test('bots meet the same luck, whatever they and onlookers draw', async () => {
  const changes = {
    step: (state, _, random) => void state.rolls.push(random.float() + Math.random()),
    observe: () => ({ noise: Math.random() }),
    outcome: ({ rolls }) => ({ sum: rolls.reduce((sum, roll) => sum + roll) }),
    bots: { fussy: (_, moves, random) => moves[Number(random.float() < Math.random())] },
  };
  const { results } = await runOf(changes, { sweep: { bot: ['random', 'fussy'] } });
  expect(results[1].differences.sum).toMatchObject({ paired: true, mean: 0 });

  const { sum } = results[0].metrics;
  let rolls = [];
  const script = { params: { bot: 'random' }, seed: '1', trial: sum.maxTrial, moves: [1, 1, 1, 1, 1, 1] };
  watchPlay(defineGame({ ...walk, ...changes }).game, script, ({ state }) => ({ rolls } = state));
  expect(changes.outcome({ rolls }).sum).toBe(sum.max);
});

test('step may return the next state, and a stray number is not one', async () => {
  for (const step of [({ x }) => ({ x: x + 2 }), (state) => (state.x += 2)]) {
    expect((await pointOf({ step, outcome: ({ x }) => ({ x }) })).metrics.x.mean).toBe(12);
  }
});

test('params keep their refinements, and start gets what prepare made', async () => {
  const params = z.object({ from: z.int().default(4) }).refine(({ from }) => from !== 13, 'unlucky');
  const changes = {
    params,
    prepare: ({ from }) => 2 * from,
    start: (_, __, x) => ({ x }),
    step() {},
    outcome: (s) => s,
  };
  expect((await pointOf(changes)).metrics.x.mean).toBe(8);
  await expect(runOf(changes, { params: { from: 13 } })).rejects.toThrow('unlucky');
});

test('a game that does not replay is told where', async () => {
  let steps = 0;
  const step = (state) => {
    state.x += state.x === 2 ? ++steps : 1;
  };
  const { repeatable, results } = await runOf({ step, outcome: ({ x }) => ({ x }) });
  expect([repeatable, results[0].warnings[0]]).toEqual([false, expect.stringMatching(/step\(\) led .* at step 3$/)]);
});

describe('a message names the function and the step', () => {
  const from2 = (wrong, right) => (state) => (state.x >= 2 ? wrong() : right);
  const fail = () => {
    throw new RangeError('no');
  };
  test.each([
    [
      { bots: { random: from2(() => 7, 1) } },
      'the bot "random" chose an illegal move at step 3: 7. moves() gave -1, 1',
    ],
    [
      { moves: from2(() => [{ to: new Map() }], [1]) },
      'moves() gave a move that is not plain data (an instance of Map in to) at step 2',
    ],
    [{ moves: from2(() => [Number.NaN], [1]) }, 'not plain data (NaN) at step 2'],
    [{ moves: from2(() => new Array(100_001).fill(1), [1]) }, 'moves() returned 100,001 moves at step 2'],
    [{ moves: from2(() => undefined, [1]) }, 'moves() returned undefined at step 2'],
    [{ moves: from2(fail, [1]) }, 'moves() threw at step 2: RangeError: no'],
    [{ moves: () => [1], invariants: { odd: from2(fail, true) } }, 'the invariant "odd" threw at step 2'],
    [{ step: async () => fail() }, 'step() threw at step 1: RangeError: no'],
    [{ isOver: () => Promise.resolve(false) }, 'isOver() returned a promise at step 0'],
    [{ start() {} }, 'start() returned nothing at step 0'],
    [{ observe: ({ x }) => x }, 'observe() returned 0 at step 0'],
    [{ outcome: () => ({ steps: 99 }) }, 'outcome() gave its own "steps" at step 6'],
  ])('%#', (changes, message) => expect(runOf(changes)).rejects.toThrow(message));
});

test.each([
  [{ invariant: {} }, 'Did you mean "invariants"'],
  [{ step: undefined }, 'needs a step(state, move, random, params)'],
  [{ goals: { exit: () => true }, alwaysReachable: ['exot'] }, 'Did you mean "exit"'],
  [{ players: 2 }, 'needs a turn(state, params)'],
  [{ players: 0 }, 'players must be a whole number'],
  [{ hidden: true }, "hidden must be 'nothing'"],
  [{ key: async () => '' }, 'key cannot be async'],
  [{ moves: [1] }, 'moves must be a function'],
  [{ invariants: { late: async () => false } }, 'the invariant "late" cannot be async'],
  [{ maxSteps: Infinity }, 'maxSteps must be a whole number'],
  [{ params: z.object({ bot: z.string() }) }, 'named "bot"'],
])('a definition is refused: %#', (changes, message) => {
  expect(() => defineGame({ ...walk, ...changes })).toThrow(message);
});
