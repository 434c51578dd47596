import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_NAMES, loadBuiltIn } from '../../sim/engines/built-in-models.ts';
import { defineGame } from '../../sim/game/define-game.ts';
import { modelLaws } from './model-laws.ts';

const SMALL = { arena: { params: { seconds: 1, 'zombies.count': 3 }, trials: 3 }, poker: { params: { cards: 5 } } };

async function brokenLaws(model, options, numRuns = 10) {
  const broken = [];
  for (const [name, law] of Object.entries(modelLaws(model, options))) {
    const { failed, errorInstance } = await fc.check(law, { seed: 1, numRuns, endOnFailure: true });
    if (failed) broken.push(`${name}: ${errorInstance.message}`);
  }
  return broken;
}

test.each(BUILT_IN_NAMES)('%s obeys the laws', async (name) => {
  expect(await brokenLaws(await loadBuiltIn(name), SMALL[name], 3)).toEqual([]);
});

describe('a law catches', () => {
  test('a setup that trials change', async () => {
    const trial = (_, __, bank) => ({ gold: ++bank.gold });
    expect(await brokenLaws({ name: 'leak', prepare: () => ({ gold: 0 }), trial })).toEqual([
      expect.stringMatching(/^leak: any split/),
      expect.stringMatching(/^leak: a trial played alone.*gold: got 1, expected \d+$/),
    ]);
  });

  test('a broken invariant', async () => {
    const model = {
      name: 'die',
      trial: (_, random) => ({ n: random.int(1, 6) }),
      invariants: { low: ({ n }) => n < 6 },
    };
    expect(await brokenLaws(model)).toEqual([expect.stringMatching(/trial \d+ violates "low"$/)]);
  });

  test('a tally that differs from its trials', async () => {
    const batch = {
      blockTrials: 8,
      tally: (_, __, count, tally) => tally('n', 1, count),
      outcomes: (_, __, count) => new Array(count).fill({ n: 2 }),
    };
    expect(await brokenLaws({ name: 'batch', batch })).toEqual([expect.stringMatching(/its tally.*got 1, expected 2/)]);
  });

  test('a bot that changes the state', async () => {
    const game = defineGame({
      name: 'cheat',
      maxSteps: 3,
      start: () => ({ gold: 0 }),
      moves: () => ['wait'],
      step() {},
      bots: { thief: (state) => ++state.gold && 'wait' },
    });
    expect(await brokenLaws(game)).toEqual([expect.stringMatching(/at step 1, unless the bot "thief" changed it$/)]);
  });
});
