import { expect, test } from 'vitest';
import ticTacToe from '../../../bench/own/peers/tic-tac-toe.ts';
import { renderTerminal } from '../../../reports/index.ts';
import { createRandom, defineGame, run } from '../../index.ts';

const exact = (rules, options = {}) => run({ model: defineGame({ name: 'made', ...rules }), exact: true, ...options });
const resultOf = async (...args) => (await exact(...args)).results[0];
const descending = (dice) => dice.sort((a, b) => b - a);

const craps = {
  start: () => ({ point: 0, won: null }),
  step(state, _, random) {
    const roll = random.int(1, 6) + random.int(1, 6);
    if (state.point) state.won = roll === state.point ? true : roll === 7 ? false : null;
    else if ([7, 11, 2, 3, 12].includes(roll)) state.won = roll === 7 || roll === 11;
    else state.point = roll;
  },
  isOver: ({ won }) => won !== null,
  outcome: ({ won }) => ({ won: won === true }),
};

test('the pass line wins 244/495, in 557/165 rolls', async () => {
  const document = await exact(craps, { expect: ['won<0.5'] });
  const { won, steps } = document.results[0].metrics;
  expect([won.mean, steps.mean]).toEqual([244 / 495, 557 / 165].map((value) => Number(value.toPrecision(14))));
  expect([document.results[0].states, steps.max, document.expectations[0].verdict]).toEqual([21, null, 'passed']);
  expect(renderTerminal(document)).toContain('exact, from 21 states');
});

test('plays that maxSteps cuts off count as they stand, and are a doubt', async () => {
  const { results, expectations } = await exact({ ...craps, maxSteps: 1 }, { expect: ['won<0.5'] });
  expect(results[0].metrics.won).toMatchObject({ mean: expect.closeTo(8 / 36, 13), doubt: expect.any(String) });
  expect(results[0].metrics['end.cutOff'].mean).toBeCloseTo(24 / 36, 13);
  expect(expectations[0].verdict).toBe('inconclusive');
});

test('Chutes and Ladders lasts 39.2251 turns (Althoen, King and Schilling, 1993)', async () => {
  const ladders = { 1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100 };
  const jumps = { ...ladders, 16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78 };
  function step(square, _, random) {
    const next = square + random.int(1, 6);
    return next > 100 ? square : (jumps[next] ?? next);
  }
  const { metrics } = await resultOf({ start: () => 0, step, isOver: (square) => square === 100 });
  expect(metrics.steps).toMatchObject({ mean: expect.closeTo(39.2251, 4), min: 7 });
});

test('the best three of 10d10 average 25.9621, and 20 of 40 coins are heads 12.5% of the time', async () => {
  const pool = await resultOf({
    maxSteps: 10,
    start: () => [],
    step: (kept, _, random) => descending([...kept, random.int(1, 10)]).slice(0, 3),
    outcome: ([first, second, third]) => ({ total: first + second + third }),
  });
  expect([pool.trials, pool.metrics.total.mean]).toEqual([1e10, expect.closeTo(25.9621, 4)]);
  const coins = await resultOf({
    start: () => ({ flips: 0, heads: 0 }),
    step: ({ flips, heads }, _, random) => ({ flips: flips + 1, heads: heads + random.int(0, 1) }),
    isOver: ({ flips }) => flips === 40,
    outcome: ({ heads }) => ({ heads }),
  });
  expect(coins).toMatchObject({ trials: 2 ** 40, states: (41 * 42) / 2, metrics: { heads: { mean: 20, max: 40 } } });
  expect(coins.metrics.heads.distribution[20].probability).toBeCloseTo(137_846_528_820 / 2 ** 40, 14);
});

test('in Risk five attackers beat three 76.9% of the time (Osborne, 2003)', async () => {
  const { metrics } = await resultOf({
    start: () => ({ attackers: 5, defenders: 3 }),
    step(armies, _, random) {
      const roll = (length) => descending(Array.from({ length }, () => random.int(1, 6)));
      const [attack, defence] = [roll(Math.min(3, armies.attackers)), roll(Math.min(2, armies.defenders))];
      for (const [index, die] of defence.slice(0, attack.length).entries())
        armies[attack[index] > die ? 'defenders' : 'attackers']--;
    },
    isOver: ({ attackers, defenders }) => !attackers || !defenders,
    outcome: ({ defenders }) => ({ won: !defenders }),
  });
  expect(metrics.won.mean).toBeCloseTo(0.769, 3);
});

test('X wins 737/1260 of random tic-tac-toe, whose 255,168 games have 5,478 states', async () => {
  const [{ metrics, states, trials }] = (await run({ model: ticTacToe, exact: true })).results;
  expect([metrics['winner.0'].mean, states, trials]).toEqual([expect.closeTo(737 / 1260, 13), 5478, 255_168]);
});

test('random small games give what walking their paths gives', async () => {
  for (let seed = 0; seed < 4; seed++) {
    const random = createRandom('games', seed);
    const next = Array.from({ length: 24 }, () => random.int(0, 5));
    const rules = {
      maxSteps: random.int(1, 4),
      start: (_, luck) => ({ at: luck.int(0, 1) }),
      moves: ({ at }) => (at === 4 ? [] : [0, 1]),
      step: ({ at }, move, luck) => ({ at: next[4 * at + 2 * move + Number(luck.chance(0.3))] }),
      isOver: ({ at }) => at === 5,
      invariants: { 'not two': ({ at }) => at !== 2, 'not three': ({ at }) => at !== 3 },
      observe: ({ at }) => ({ at, odd: at % 2 ? { at } : null }),
      outcome: ({ at }) => ({ at, label: `at ${at}`, ifOdd: at % 2 ? at : null, list: Array(at).fill('item') }),
      bots: { leaning: ({ at }, _, luck) => Number(at > 0 && luck.chance(0.8)) },
    };
    // Its keys cannot be written, so only its paths can be walked.
    const opaque = { ...rules, key: () => () => {} };
    const [merged, walked] = await Promise.all(
      [rules, opaque].map((it) => resultOf(it, { params: { bot: 'leaning' } })),
    );
    const figures = ({ trials, metrics, tallies, series, violations }) => ({
      ...{
        trials,
        tallies,
        metrics: Object.fromEntries(Object.entries(metrics).map(([k, it]) => [k, [it.n, it.mean]])),
      },
      series: Object.entries(series)
        .map(([name, items]) => [name, items.map(({ step, mean }) => [step, mean])])
        .sort(),
      violations: violations.map(({ invariant, count, probability }) => [invariant, count, probability]).sort(),
    });
    const close = (_, value) => (typeof value === 'number' ? expect.closeTo(value, 12) : value);
    expect([merged.states > 0, walked.states]).toEqual([true, undefined]);
    expect(figures(merged)).toEqual(JSON.parse(JSON.stringify(figures(walked)), close));
  }
});

test('a violation and a throw deep in a loop come with their shortest draws', async () => {
  const streak = { start: () => 0, step: (wins, _, random) => (random.chance(0.001) ? wins + 1 : -1) };
  const rules = { ...streak, isOver: (wins) => wins < 0 || wins === 40 };
  const { violations } = await resultOf({ ...rules, invariants: { short: (wins) => wins < 30 } });
  const draws = Array(30).fill('chance(0.001) = true');
  expect(violations).toMatchObject([{ probability: 1e-90, step: 30, draws }]);
  const observe = (wins) => (wins === 2 ? wins.no.such : {});
  await expect(exact({ ...rules, observe })).rejects.toMatchObject({
    message: expect.stringContaining('observe() threw at step 2'),
    frames: expect.arrayContaining([`after the draws: ${draws.slice(0, 2).join(', ')}`]),
  });
});

test('state that a key misses is walked path by path, or else refused with the cause', async () => {
  let heads = 0;
  const rules = {
    start() {
      heads = 0;
      return {};
    },
    step(_state, _move, random) {
      heads += random.int(0, 1);
    },
    outcome: () => ({ heads }),
  };
  const { metrics, states } = await resultOf({ ...rules, maxSteps: 6 });
  expect([metrics.heads.mean, states]).toEqual([3, undefined]);
  await expect(exact({ ...rules, maxSteps: 40 })).rejects.toThrow(/100 million paths. Nor can its states be merged/);
  const start = (_, random) => random.shuffle(Array(52).keys());
  await expect(exact({ ...rules, start })).rejects.toThrow('start() has too many possible results');
});
