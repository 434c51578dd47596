import assert from 'node:assert';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { checkMoves } from '../../../props/index.ts';
import { renderTerminal } from '../../../reports/index.ts';
import { defineArena } from '../../engines/arena/index.ts';
import { defineGame, replay, run, sensitivity, tune, z } from '../../index.ts';

const params = z.object({ k: z.number().default(0.5) });
const modelWith = (rule) => ({
  name: 'die',
  params,
  trial: ({ k }, random) => ({ x: k + random.int(1, 6) }),
  invariants: { rule },
});
const gameWith = (rule) =>
  defineGame({
    name: 'walk',
    maxSteps: 3,
    start: () => 0,
    moves: () => ['on'],
    step: (at) => at + 1,
    invariants: { rule },
  });
const batchWith = (rule, outcomes = (_setup, _random, count) => new Array(count).fill({ x: 1 })) => ({
  name: 'blocks',
  batch: { blockTrials: 4, tally: (_setup, _random, count, tally) => tally('x', 1, count), outcomes },
  invariants: { rule },
});
const study = { vary: { k: '0..1' }, seed: 1, trials: 4000 };
const firstOfRun = async (options) => (await run({ seed: 1, ...options })).results[0].violations[0];

const JOBS = {
  run: (rule) => firstOfRun({ model: modelWith(rule), trials: 5 }),
  exact: (rule) => firstOfRun({ model: modelWith(rule), exact: true }),
  batch: (rule) => firstOfRun({ model: batchWith(rule), trials: 5 }),
  game: (rule) => firstOfRun({ model: gameWith(rule), trials: 5 }),
  tune: async (rule) => (await tune({ ...study, model: modelWith(rule), goal: 'x=4' })).violations[0],
  sensitivity: async (rule) => (await sensitivity({ ...study, model: modelWith(rule), metric: 'x' })).violations[0],
};

describe.each(Object.entries(JOBS))('in %s', (_, job) => {
  test('only true holds, and a string or an error is the message', async () => {
    expect(await job(() => true)).toBeUndefined();
    expect(await job(() => false)).not.toHaveProperty('message');
    for (const value of ['too low', new RangeError('too low'), runInNewContext('new Error("too low")')]) {
      expect(await job(() => value)).toMatchObject({ invariant: 'rule', message: 'too low' });
    }
  });

  test('any other value is an error that names the invariant', async () => {
    await expect(job(() => {})).rejects.toThrow('the invariant "rule" returned undefined');
    await expect(job(() => 1)).rejects.toThrow('the invariant "rule" returned 1');
    await expect(job(() => [])).rejects.toThrow('the invariant "rule" returned a list');
    await expect(job(() => Promise.reject(new Error('late')))).rejects.toThrow('"rule" returned a promise');
  });
});

test('the message reaches reports, replays and checkMoves', async () => {
  const model = gameWith((at) => at < 2 || `walked to ${at}`);
  const result = await run({ model, trials: 2 });
  expect(renderTerminal(result)).toContain('at step 2: rule (walked to 2)');
  expect(renderTerminal(await replay(result, { trial: 1, model }))).toContain('at step 2: rule (walked to 2)');
  await expect(checkMoves(model, ['on', 'on'])).rejects.toThrow('"rule" failed: walked to 2');
  expect(renderTerminal({ ...(await run({ model: gameWith(() => true), trials: 2 })), partial: true })).not.toContain(
    '✓',
  );
});

test("a game's invariant that throws has not held", async () => {
  const game = gameWith((at) => assert(at < 1, 'too far') ?? true);
  await expect(checkMoves(game, ['on'])).rejects.toThrow('"rule" failed: The invariant threw: too far');
});

test('invariants that would never be called are refused', async () => {
  const never = () => false;
  await expect(run({ model: batchWith(never, () => []), trials: 5 })).rejects.toThrow('as many outcomes');
  expect(() => defineArena({ name: 'a', invariants: { 'no body is inside a wall': never } })).toThrow('is built in');
});
