import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineModel } from '../core/model/model.ts';
import { replay } from '../jobs/run/replay.ts';
import { run } from '../jobs/run/run.ts';
import { tune } from '../jobs/tune/tune.ts';
import { defineGame } from './define-game.ts';

const coins = {
  name: 'coins',
  start: (_, random) => ({ deck: random.shuffle([1, 2, 3, 4, 5, 6]), sum: 0 }),
  moves: () => ['draw', 'pass'],
  step(state, move) {
    const card = state.deck.pop();
    if (move === 'draw') state.sum += card;
  },
  isOver: ({ deck }) => deck.length === 3,
  outcome: ({ sum }) => ({ sum }),
};
const runOf = (changes, options = {}) =>
  run({ model: defineGame({ ...coins, ...changes }), seed: 1, trials: 40, ...options }, { film: false });
const pointOf = async (changes, options) => (await runOf(changes, options)).results[0];

describe('an async game', () => {
  const later =
    (work) =>
    async (...args) => {
      await null;
      return work(...args);
    };

  test('plays as the synchronous one does', async () => {
    const bot = (_, moves, random) => moves[Number(Math.random() < random.float())];
    const [start, moves, step, waiting] = [coins.start, coins.moves, coins.step, bot].map(later);
    const options = { params: { bot: 'own' } };
    expect(await pointOf({ start, moves, step, bots: { own: waiting } }, options)).toEqual(
      await pointOf({ bots: { own: bot } }, options),
    );
  });

  test.each([(work) => work, later])('closes every play once: run, filmed, replayed or thrown (%#)', async (wrap) => {
    const closings = new Map();
    const start = wrap((...args) => {
      const state = coins.start(...args);
      closings.set(state, 0);
      return state;
    });
    const close = wrap((state) => closings.set(state, closings.get(state) + 1));
    const model = defineGame({ ...coins, start, close });
    await replay(await run({ model, seed: 1, trials: 5 }), { model, trial: 2 });
    const step = wrap(() => JSON.parse('{'));
    await expect(runOf({ start, close, step })).rejects.toThrow('step() threw at step 1: SyntaxError');
    expect(new Set(closings.values())).toEqual(new Set([1]));
  });
});

describe('a bot', () => {
  test('that changes the game is refused', async () => {
    const bots = { counter: ({ deck }) => (deck.sort()[0] > 0 ? 'draw' : 'pass') };
    await expect(runOf({ bots }, { params: { bot: 'counter' } })).rejects.toThrow('bot "counter" changes the game');
  });

  test('may leave a trace that changes nothing', async () => {
    const bots = { tidy: (state) => Object.assign(state, { looked: true }) && 'pass' };
    expect((await pointOf({ bots }, { params: { bot: 'tidy' } })).metrics.sum.mean).toBe(0);
  });
});

describe('what step returns', () => {
  class Till {
    #gold = 3;
    gold() {
      return this.#gold;
    }
    pay() {
      return { paid: this.#gold-- };
    }
  }
  const till = { start: () => new Till(), isOver: (it) => it.gold?.() === 0, outcome: undefined };

  test.each([
    [{ step: () => ({ ok: true }) }, 'step() returned { ok: true } at step 1. That is no state: it lacks "deck"'],
    [{ step: ({ deck }) => deck.splice(0, 1) }, 'it lacks "deck"'],
    [{ ...till, step: (it) => it.pay() }, 'it lacks "gold"'],
  ])('is refused if it is a receipt: %#', (changes, message) => expect(runOf(changes)).rejects.toThrow(message));

  test('may have another shape altogether', async () => {
    const changes = { step: ({ deck }) => ({ score: deck.length }), isOver: (state) => 'score' in state };
    expect((await pointOf({ ...changes, outcome: (state) => state })).metrics.score.mean).toBe(6);
  });
});

test.each([queueMicrotask, (work) => setTimeout(work, 3)])('a state that changes late is refused: %#', (defer) => {
  const step = (state) => void defer(() => state.sum++);
  return expect(runOf({ step, maxSteps: 3 })).rejects.toThrow('went on changing after step() had returned');
});

describe('how plays end', () => {
  const toss = {
    maxSteps: 2,
    start: () => ({ heads: false }),
    moves: undefined,
    step: (_, __, random) => ({ heads: random.chance(0.5) }),
    isOver: ({ heads }) => heads,
    outcome: (state) => state,
  };

  test.each([false, true])('plays that are cut off pass no expectation (exact: %s)', async (exact) => {
    const { results, expectations } = await runOf(toss, {
      exact,
      trials: 400,
      expect: ['heads>0.5', 'end.cutOff<0.5'],
    });
    expect(expectations.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'passed']);
    expect(results[0].metrics.heads.doubt).toContain('cut off at maxSteps, 2');
    if (exact) expect(results[0].counts.end).toEqual({ over: 0.75, noMoves: 0, cutOff: 0.25 });
  });

  test('plays that are cut off leave a tuning inconclusive', async () => {
    const params = z.object({ odds: z.number().default(0.5) });
    const step = (_, __, random, { odds }) => ({ heads: random.chance(odds) });
    const model = defineGame({ ...coins, ...toss, params, step });
    const tuned = await tune({ model, vary: { odds: '0.1..0.9' }, goal: 'heads=0.75', targetError: 0.1, seed: 1 });
    expect(tuned).toMatchObject({ status: 'inconclusive', doubt: expect.stringContaining('cut off') });
  });

  test.each([
    [
      { ...toss, isOver: undefined },
      { over: 0, noMoves: 0, cutOff: 400 },
    ],
    [
      {
        ...toss,
        maxSteps: 1,
        isOver: undefined,
        moves: ({ heads }) => (heads === false ? [1] : []),
        step: () => ({ heads: true }),
      },
      { over: 0, noMoves: 400, cutOff: 0 },
    ],
    [{ ...toss, isOver: undefined, outcome: ({ heads }) => ({ heads, end: 'mine' }) }, { mine: 400 }],
  ])('a game that is meant to last, or ends on its last step, is not in doubt: %#', async (changes, ends) => {
    const { counts, metrics } = await pointOf(changes, { trials: 400 });
    expect([counts.end, metrics.heads.doubt]).toEqual([ends, undefined]);
  });
});

describe('crypto', () => {
  // The test runner's named imports are copies, so the module itself is asked.
  const node = createRequire(import.meta.url)('node:crypto');
  const drawAll = async () =>
    [
      node.randomInt(1e9),
      node.randomBytes(4).join(),
      node.randomUUID(),
      crypto.randomUUID(),
      node.getRandomValues(new Uint16Array(3)).join(),
      await promisify(node.randomInt)(5, 1e9),
      (await promisify(node.randomFill)(new Uint16Array(4), 1, 2)).join(),
    ].map(String);

  test("follows the seed in a trial, and never in the host's work between its awaits", async () => {
    async function drawsOf(seed) {
      const [inside, outside] = [[], []];
      let wake = () => {};
      const host = (async () => {
        await new Promise((resolve) => {
          wake = resolve;
        });
        outside.push(...(await drawAll()), Math.random());
      })();
      async function trial() {
        wake();
        await host;
        if (inside.length === 0) inside.push(...(await drawAll()));
        return { one: 1 };
      }
      await run({ model: defineModel({ name: 'draws', trial }), seed, trials: 1 });
      return { inside, outside };
    }
    const [first, again, other] = [await drawsOf(1), await drawsOf(1), await drawsOf(2)];
    expect(again.inside).toEqual(first.inside);
    expect(first.inside.filter((it) => other.inside.includes(it))).toEqual([]);
    expect(first.outside.filter((it) => again.outside.includes(it))).toEqual([]);
    expect(first.inside[2]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(first.inside[6]).toMatch(/^0,\d+,\d+,0$/);
  });

  test('branches in an exact run, or is refused', async () => {
    const exact = (trial) => run({ model: defineModel({ name: 'die', trial }), exact: true });
    expect((await exact(() => ({ roll: node.randomInt(1, 7) }))).results[0].metrics.roll.mean).toBe(3.5);
    await expect(exact(() => ({ byte: node.randomBytes(1)[0] }))).rejects.toThrow("crypto's stream of bytes");
  });
});
